import{a as o,b as r}from"./chunk-KWF4WX6X.js";import"./chunk-GMLVWIQ7.js";import"./chunk-AZHUHHIL.js";export{o as openLogFile,r as openedLog};
