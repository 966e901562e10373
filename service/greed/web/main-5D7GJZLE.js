import"./chunk-KKCRICMP.js";
