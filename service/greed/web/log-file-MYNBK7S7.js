import{a as o,b as r}from"./chunk-6Z2VQAPT.js";import"./chunk-Z25PVUC5.js";import"./chunk-FKOJNL57.js";export{o as openLogFile,r as openedLog};
