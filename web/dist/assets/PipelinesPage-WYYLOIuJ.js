import{t}from"./play-BsUpiVkr.js";import{t as e}from"./plus-CTG6O1h-.js";import{r}from"./index-R07xqQUj.js";import{E,G as d,K as a,Nt as o,O as s,U as v,W as l,Xt as g,b,f,j as p,jt as m,tt as h,u,w,y}from"./SignIn-C8WfNcsf.js";import{c,i,r as x,t as S}from"./PipelineRuns-UGzc8fhb.js";import{t as C}from"./Editor-CStuHVNX.js";var _=o();b(`
  fragment PipelineTrigger on PipelineTrigger { kind cron timeZone event if }
`);var T=b(`
  query PipelineRows($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      pipelines(first: 50, after: $after) {
        edges {
          node {
            id name enabled nextAt
            definition { description triggers { ...PipelineTrigger } }
            runs(first: 1, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id status } } }
          }
        }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);function n(){let{workspaceID:o,can:b,paths:n}=y(),D=f(T,{workspaceID:o},t=>t.workspace?.pipelines,[`PIPELINE_RUN_CHANGED`]);return _.jsxs(v,{children:[_.jsx(l,{title:`Pipelines`,description:`Graphs of agent, script and approval steps.`,actions:b(`ADMIN`)&&_.jsx(h,{label:`New pipeline`,icon:e,variant:`primary`,children:t=>_.jsx(C,{onClose:t})})}),_.jsx(s,{query:D,empty:_.jsx(w,{icon:r,title:`No pipelines yet`,children:`An admin writes one in YAML. It starts by hand, on a schedule, by webhook or on an event.`}),children:e=>_.jsx(a,{label:`Pipelines`,rows:e,rowKey:({id:t})=>t,columns:[{header:`Pipeline`,cell:({id:t,name:e,definition:r})=>_.jsxs(_.Fragment,{children:[_.jsx(g,{to:n.pipeline(t),children:_.jsx(`strong`,{children:e})}),_.jsx(`div`,{className:`small muted`,children:r.description})]})},{header:`Triggers`,cell:({enabled:t,definition:e})=>_.jsxs(_.Fragment,{children:[e.triggers.map(i).join(`, `)||`By hand`,` `,!t&&_.jsx(m,{tone:`warning`,children:`Off`})]})},{header:`Last run`,cell:({runs:t})=>u(t).map(t=>_.jsx(x,{status:t.status},t.id))},{header:`Next`,cell:({enabled:t,nextAt:e})=>t&&e&&_.jsx(p,{time:e})},{header:`Actions`,hideHeader:!0,numeric:!0,cell:e=>b(`MEMBER`)&&_.jsx(h,{only:t,label:`Start ${e.name}`,children:t=>_.jsx(c,{pipeline:e,onClose:t})})}]})}),_.jsx(E,{paged:D}),_.jsx(d,{title:`Recent runs`,children:_.jsx(S,{})})]})}export{n as default};