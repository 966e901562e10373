import{a as o,b as r}from"./chunk-LOGMF6SB.js";import"./chunk-GAOCHLJV.js";import"./chunk-HCZKEHZG.js";export{o as openLogFile,r as openedLog};
