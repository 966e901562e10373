import{M as o}from"./chunk-XQN3Z6J3.js";import"./chunk-KKCRICMP.js";export{o as tableScreen};
