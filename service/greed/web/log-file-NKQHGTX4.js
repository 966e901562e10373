import{a as o,b as r}from"./chunk-BVJ4T7PT.js";import"./chunk-S4AY64YR.js";import"./chunk-D5ZMXIGE.js";export{o as openLogFile,r as openedLog};
