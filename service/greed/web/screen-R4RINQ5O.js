import{M as o}from"./chunk-KG53P3PC.js";import"./chunk-7RRYP7PP.js";export{o as tableScreen};
