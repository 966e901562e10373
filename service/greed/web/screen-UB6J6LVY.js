import{M as o}from"./chunk-ZAXND7GA.js";import"./chunk-RID4JKBU.js";export{o as tableScreen};
