import"./chunk-D5ZMXIGE.js";
