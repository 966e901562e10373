import{M as o}from"./chunk-GMLVWIQ7.js";import"./chunk-AZHUHHIL.js";export{o as tableScreen};
