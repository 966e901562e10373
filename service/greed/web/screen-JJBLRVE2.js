import{M as o}from"./chunk-OIPR6ZJU.js";import"./chunk-PNNPFSAZ.js";export{o as tableScreen};
