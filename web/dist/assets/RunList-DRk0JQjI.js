import{$ as e,At as g,E,Gt as v,I as d,N as a,P as o,T,Z as c,at as l,b,i,it as f,j as h,kt as m,p}from"./SignIn-CzXSQMjN.js";import{t}from"./Runs.module-DHCaU0Ec.js";import{i as _,r}from"./words-fU2Y1IHx.js";var y=m();E(`
  fragment RunState on Run { status liveness endReason errorFamily checksPassed paused }
`),E(`
  fragment RunRow on Run {
    id createdAt startedAt endedAt mode wakeReason spawnedByID reviewOfID
    ...RunState
    agent { id name }
    conversation { id title }
    ticket { id title }
    usage { costMicros priced }
  }
`);var u=E(`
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
`),x=[...T,`TICKET_CHANGED`,`STEP_CHANGED`,`GOAL_CHANGED`];function S(e){return e.spawnedByID?`Subagent`:e.reviewOfID?`Checker's review`:_[e.wakeReason]}function C({where:E,empty:T,brief:m}){let{workspaceID:_,paths:C}=b(),w=p(u,{workspaceID:_,where:E,first:m?10:50},e=>e.workspace?.runs,x);i(w,!!E.liveness||(w.data??[]).some(e=>!e.endedAt));let s=e=>y.jsxs(y.Fragment,{children:[y.jsx(v,{to:C.run(e.id),className:g(t.subject,`truncate`),children:e.ticket?.title??e.conversation.title??`Untitled`}),m&&y.jsxs(`span`,{className:`small muted`,children:[e.agent.name,` · `,S(e)]})]}),n=[{header:`Agent`,cell:e=>y.jsx(v,{className:t.tight,to:C.agent(e.agent.id),children:e.agent.name})},{header:`Woken by`,cell:e=>y.jsx(`span`,{className:t.tight,children:S(e)})},{header:`Mode`,cell:e=>f(e.mode)},{header:`Took`,numeric:!0,cell:r}];return y.jsxs(`div`,{className:`stack`,children:[y.jsx(a,{query:w,empty:T,children:g=>y.jsxs(y.Fragment,{children:[y.jsx(c,{label:`Runs`,rows:g,rowKey:e=>e.id,columns:[{header:`Run`,cell:s},{header:`State`,cell:e=>y.jsx(o,{run:e})},...m?[]:n,{header:`Own cost`,numeric:!0,cell:g=>e(g.usage)},{header:`Woke`,numeric:!0,cell:e=>y.jsx(d,{time:e.createdAt})}]}),(!m||w.hasMore)&&y.jsxs(`p`,{className:`small muted`,children:[g.length,` of `,l(w.totalCount??g.length,`run`)]})]})}),y.jsx(h,{paged:w})]})}export{C as t};