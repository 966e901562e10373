import{J as o}from"./chunk-Z25PVUC5.js";import"./chunk-FKOJNL57.js";export{o as tableScreen};
