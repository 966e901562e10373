import{J as o}from"./chunk-GAOCHLJV.js";import"./chunk-HCZKEHZG.js";export{o as tableScreen};
