import{$ as e,E,J as n,K as h,Nt as d,O as a,Pt as o,Xt as s,b,et as l,f,i,j as u,k as p,vt as m,y}from"./SignIn-C8WfNcsf.js";import{i as g}from"./options-MDPwXJMD.js";import{t}from"./Runs.module-DHCaU0Ec.js";import{i as v,r}from"./words-DnM3nsgi.js";var c=d();b(`
  fragment RunState on Run { status liveness endReason errorFamily checksPassed paused }
`),b(`
  fragment RunRow on Run {
    id createdAt startedAt endedAt mode wakeReason spawnedByID reviewOfID
    ...RunState
    agent { id name }
    conversation { id title }
    ticket { id title }
    message { id text }
    usage { costMicros priced }
  }
`);var x=b(`
  query RunList($workspaceID: ID!, $where: RunWhereInput!, $first: Int!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      runs(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        totalCount
        edges { node { ...RunRow } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`),S=[...m,`TICKET_CHANGED`,`STEP_CHANGED`,`GOAL_CHANGED`];function C(e){return e.spawnedByID?`Subagent`:e.reviewOfID?`Checker's review`:v[e.wakeReason]}function w({where:d,empty:b,brief:m}){let{workspaceID:v,paths:w}=y(),T=f(x,{workspaceID:v,where:d,first:m?10:50},e=>e.workspace?.runs,S);i(T,!!d.liveness||(T.data??[]).some(e=>!e.endedAt));let _=e=>c.jsxs(c.Fragment,{children:[c.jsx(s,{to:w.run(e.id),className:o(t.subject,`truncate`),children:e.ticket?.title??g(e.conversation.title,e.message?.text??`Untitled`)}),m&&c.jsxs(`span`,{className:`small muted`,children:[e.agent.name,` · `,C(e)]})]}),D=[{header:`Agent`,cell:e=>c.jsx(s,{className:t.tight,to:w.agent(e.agent.id),children:e.agent.name})},{header:`Woken by`,cell:e=>c.jsx(`span`,{className:t.tight,children:C(e)})},{header:`Mode`,cell:E=>e(E.mode)},{header:`Took`,numeric:!0,cell:r}];return c.jsxs(`div`,{className:`stack`,children:[c.jsx(a,{query:T,empty:b,children:e=>c.jsxs(c.Fragment,{children:[c.jsx(h,{label:`Runs`,rows:e,rowKey:e=>e.id,columns:[{header:`Run`,cell:_},{header:`State`,cell:e=>c.jsx(p,{run:e})},...m?[]:D,{header:`Own cost`,numeric:!0,cell:e=>n(e.usage)},{header:`Woke`,numeric:!0,cell:e=>c.jsx(u,{time:e.createdAt})}]}),(!m||T.hasMore)&&c.jsxs(`p`,{className:`small muted`,children:[e.length,` of `,l(T.totalCount??e.length,`run`)]})]})}),c.jsx(E,{paged:T})]})}export{w as t};