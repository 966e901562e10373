import{a as o,b as r}from"./chunk-6SZLGCTM.js";import"./chunk-XQN3Z6J3.js";import"./chunk-KKCRICMP.js";export{o as openLogFile,r as openedLog};
