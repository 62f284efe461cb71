import{Nt as e,b as t,d as n,dt as r,u,y as a,z as o}from"./SignIn-C8WfNcsf.js";var s=e(),c=t(`
  query AgentChoices($workspaceID: ID!) {
    workspace(id: $workspaceID) { id agents(first: 1000) { edges { node { id name status } } } }
  }
`);function l({archived:e=!1}={}){let{data:t}=n(c,{workspaceID:a().workspaceID});if(t)return u(t.workspace?.agents).filter(({status:t})=>e||t!==`ARCHIVED`).sort((e,t)=>e.name.localeCompare(t.name))}function i(e){let t=(l({archived:!0})??[]).map(({id:e,name:t,status:n})=>({value:e,label:n===`ARCHIVED`?`${t} (archived)`:t}));return s.jsx(r,{label:`Agent`,hideLabel:!0,options:o(`Any agent`,t),...e})}export{l as n,i as t};