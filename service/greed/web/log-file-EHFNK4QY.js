import{a,b}from"./chunk-WN4N5L45.js";import"./chunk-NDZTDT24.js";import"./chunk-Z7KV6C4R.js";export{a as openLogFile,b as openedLog};
