import"./chunk-AZHUHHIL.js";
