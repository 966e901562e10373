import{a as o,b as r}from"./chunk-3546IZ2F.js";import"./chunk-KZTMN6U5.js";import"./chunk-WS7QIBGW.js";export{o as openLogFile,r as openedLog};
