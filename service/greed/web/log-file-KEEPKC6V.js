import{a as o,b as r}from"./chunk-SRB7WMG7.js";import"./chunk-OIPR6ZJU.js";import"./chunk-PNNPFSAZ.js";export{o as openLogFile,r as openedLog};
