import{a as o,b as r}from"./chunk-Y5JXV24Q.js";import"./chunk-ZAXND7GA.js";import"./chunk-RID4JKBU.js";export{o as openLogFile,r as openedLog};
