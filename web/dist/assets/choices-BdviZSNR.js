import{E as e,W as t,b as n,d as r,f as i,kt as a,pt as o}from"./SignIn-CzXSQMjN.js";var s=a(),c=e(`
  query AgentChoices($workspaceID: ID!) {
    workspace(id: $workspaceID) { id agents(first: 1000) { edges { node { id name status } } } }
  }
`);function l({archived:e=!1}={}){let{data:t}=i(c,{workspaceID:n().workspaceID});if(t)return r(t.workspace?.agents).filter(({status:t})=>e||t!==`ARCHIVED`).sort((e,t)=>e.name.localeCompare(t.name))}function u(e){let n=(l({archived:!0})??[]).map(({id:e,name:t,status:n})=>({value:e,label:n===`ARCHIVED`?`${t} (archived)`:t}));return s.jsx(o,{label:`Agent`,hideLabel:!0,options:t(`Any agent`,n),...e})}export{l as n,u as t};