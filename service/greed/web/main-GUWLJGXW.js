import"./chunk-RID4JKBU.js";
