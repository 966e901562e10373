import"./chunk-FKOJNL57.js";
