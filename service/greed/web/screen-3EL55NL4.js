import{M as o}from"./chunk-S4AY64YR.js";import"./chunk-D5ZMXIGE.js";export{o as tableScreen};
