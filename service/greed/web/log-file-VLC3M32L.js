import{a as o,b as r}from"./chunk-6HJSZH63.js";import"./chunk-ORFG5ONZ.js";import"./chunk-XWHTQA5O.js";export{o as openLogFile,r as openedLog};
