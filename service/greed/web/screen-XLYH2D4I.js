import{M as o}from"./chunk-KZTMN6U5.js";import"./chunk-WS7QIBGW.js";export{o as tableScreen};
