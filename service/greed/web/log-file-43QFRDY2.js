import{a as o,b as r}from"./chunk-TWGHUF5P.js";import"./chunk-462GPYTI.js";import"./chunk-AVRLCDR3.js";export{o as openLogFile,r as openedLog};
