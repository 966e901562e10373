import"./chunk-HCZKEHZG.js";
