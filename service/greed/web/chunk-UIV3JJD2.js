import{_ as r,e as n,f as l}from"./chunk-F7WCATMH.js";function d({element:e}){let t=l(null);return n(()=>t.current?.replaceChildren(e),[e]),r("div",{ref:t,style:{display:"contents"}})}export{d as a};
