import"./chunk-7RRYP7PP.js";
