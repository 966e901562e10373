import{M as o}from"./chunk-ORFG5ONZ.js";import"./chunk-XWHTQA5O.js";export{o as tableScreen};
