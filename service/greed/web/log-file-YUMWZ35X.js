import{a,b}from"./chunk-P65PN6MI.js";import"./chunk-NDZTDT24.js";import"./chunk-OCPX56XS.js";export{a as openLogFile,b as openedLog};
