import{t}from"./play-Ddw6wvJI.js";import{t as e}from"./plus-D54J73O3.js";import{r}from"./index-CzpsSR93.js";import{Dt as n,E,Gt as a,I as o,J as s,N as y,X as l,Y as u,Z as _,b,d,j as m,k as h,kt as g,p}from"./SignIn-CzXSQMjN.js";import{t as v}from"./controls-DyjCGhm_.js";import{c,i,r as x,t as S}from"./PipelineRuns-mwqOD78P.js";import{t as C}from"./Editor-S_3-Ifzx.js";var w=g();E(`
  fragment PipelineTrigger on PipelineTrigger { kind cron timeZone event if }
`);var T=E(`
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
`);function f(){let{workspaceID:E,can:g,paths:f}=b(),D=p(T,{workspaceID:E},t=>t.workspace?.pipelines,[`PIPELINE_RUN_CHANGED`]);return w.jsxs(s,{children:[w.jsx(u,{title:`Pipelines`,description:`Graphs of agent, script and approval steps.`,actions:g(`ADMIN`)&&w.jsx(v,{label:`New pipeline`,icon:e,variant:`primary`,children:t=>w.jsx(C,{onClose:t})})}),w.jsx(y,{query:D,empty:w.jsx(h,{icon:r,title:`No pipelines yet`,children:`An admin writes one in YAML. It starts by hand, on a schedule, by webhook or on an event.`}),children:e=>w.jsx(_,{label:`Pipelines`,rows:e,rowKey:({id:t})=>t,columns:[{header:`Pipeline`,cell:({id:t,name:e,definition:r})=>w.jsxs(w.Fragment,{children:[w.jsx(a,{to:f.pipeline(t),children:w.jsx(`strong`,{children:e})}),w.jsx(`div`,{className:`small muted`,children:r.description})]})},{header:`Triggers`,cell:({enabled:t,definition:e})=>w.jsxs(w.Fragment,{children:[e.triggers.map(i).join(`, `)||`By hand`,` `,!t&&w.jsx(n,{tone:`warning`,children:`Off`})]})},{header:`Last run`,cell:({runs:t})=>d(t).map(t=>w.jsx(x,{status:t.status},t.id))},{header:`Next`,cell:({enabled:t,nextAt:e})=>t&&e&&w.jsx(o,{time:e})},{header:`Actions`,hideHeader:!0,numeric:!0,cell:e=>g(`MEMBER`)&&w.jsx(v,{only:t,label:`Start ${e.name}`,children:t=>w.jsx(c,{pipeline:e,onClose:t})})}]})}),w.jsx(m,{paged:D}),w.jsx(l,{title:`Recent runs`,children:w.jsx(S,{})})]})}export{f as default};