import"./chunk-PNNPFSAZ.js";
