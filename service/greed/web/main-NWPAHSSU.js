import"./chunk-AVRLCDR3.js";
