import{J as o}from"./chunk-462GPYTI.js";import"./chunk-AVRLCDR3.js";export{o as tableScreen};
