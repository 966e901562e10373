import"./chunk-XWHTQA5O.js";
