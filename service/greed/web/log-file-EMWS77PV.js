import{a as o,b as r}from"./chunk-BZ34QC64.js";import"./chunk-KG53P3PC.js";import"./chunk-7RRYP7PP.js";export{o as openLogFile,r as openedLog};
