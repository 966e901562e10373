import{a,b}from"./chunk-VCVQNY56.js";import"./chunk-NDZTDT24.js";import"./chunk-NTFLOLO5.js";export{a as openLogFile,b as openedLog};
