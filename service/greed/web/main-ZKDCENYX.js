import"./chunk-WS7QIBGW.js";
