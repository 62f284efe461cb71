import{At as e,Bt as h,E as n,G as O,Gt as E,I,J as o,N,Rt as g,Vt as l,X as u,Y as v,_,a,at as m,b,c,d,f,j,k,kt as x,p,vt as C,xt as w}from"./SignIn-CzXSQMjN.js";import{a as T,i,n as D,r,t}from"./decisions-CRFZRZAF.js";var A={name:`bell-off`,size:24,node:[[`path`,{d:`M10.268 21a2 2 0 0 0 3.464 0`,key:`vwvbt9`}],[`path`,{d:`M17 17H4a1 1 0 0 1-.74-1.673C4.59 13.956 6 12.499 6 8a6 6 0 0 1 .258-1.742`,key:`178tsu`}],[`path`,{d:`m2 2 20 20`,key:`1ooewy`}],[`path`,{d:`M8.668 3.01A6 6 0 0 1 18 8c0 2.687.77 4.653 1.707 6.05`,key:`1hqiys`}]]};A.node;var y=l(A),M={name:`check-check`,size:24,node:[[`path`,{d:`M18 6 7 17l-5-5`,key:`116fxf`}],[`path`,{d:`m22 10-7.5 7.5L13 16`,key:`ke71qq`}]]};M.node;var s=l(M),P={list:`_list_27i3v_1`,unread:`_unread_27i3v_6`,mark:`_mark_27i3v_8`},F=x();n(`
  fragment InboxNotification on Notification { id seq createdAt kind text subjectID conversationID readAt }
`);var S=n(`
  query InboxNotifications($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      notifications(first: 30, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges { node { ...InboxNotification } }
      }
    }
  }
`),L=n(`
  query InboxUnread($workspaceID: ID!) {
    workspace(id: $workspaceID) { id notifications(first: 1, where: { readAtIsNil: true }) { totalCount } }
  }
`),R=n(`
  subscription InboxNewNotifications($workspaceID: ID!, $after: Int!) {
    notifications(workspaceID: $workspaceID, after: $after) { seq }
  }
`),z=n(`
  mutation InboxMarkRead($workspaceID: ID!, $ids: [ID!]) {
    markNotificationsRead(workspaceID: $workspaceID, ids: $ids)
  }
`);function B(){let{workspaceID:n,paths:o}=b(),g=p(S,{workspaceID:n},({workspace:e})=>e?.notifications),l=f(L,{workspaceID:n}),v=a(z);c(R,{workspaceID:n},{after:g.data&&(g.data[0]?.seq??0),pick:({notifications:e})=>e,onEvents(){g.refetch(),l.refetch()}});function _({kind:e,subjectID:h,conversationID:n}){return e===`TICKET_ENDED`?o.ticket(h):e===`PIPELINE_ENDED`?o.pipelineRun(h):e===`BUDGET_THRESHOLD`?o.spend:n?o.conversation(n):o.pipelines}let m=!!l.data?.workspace?.notifications.totalCount;return F.jsxs(u,{title:`Notifications`,actions:m&&F.jsx(C,{small:!0,icon:s,onClick:()=>void v.run({workspaceID:n}),children:`Mark all as read`}),children:[F.jsx(N,{query:g,empty:F.jsx(O,{flush:!0,children:F.jsx(k,{icon:y,title:`No notifications`,children:`You are told here when work that you started ends or fails.`})}),children:o=>F.jsx(O,{flush:!0,children:F.jsx(`ul`,{className:P.list,"aria-label":`Notifications`,children:o.map(O=>{let{id:o,text:N,createdAt:g,readAt:l}=O,u=()=>void(l??v.run({workspaceID:n,ids:[o]}));return F.jsxs(`li`,{className:e(!l&&P.unread),children:[F.jsxs(E,{to:_(O),className:`grow`,onClick:u,children:[!l&&F.jsx(`span`,{className:`sr-only`,children:`Unread: `}),N]}),F.jsx(`span`,{className:`small muted`,children:F.jsx(I,{time:g})}),F.jsx(`span`,{className:P.mark,children:!l&&F.jsx(w,{small:!0,icon:h,label:`Mark as read`,onClick:u})})]},o)})})})}),F.jsx(j,{paged:g})]})}var V=n(`
  query InboxWaiting($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      questions(first: 50, where: { status: PENDING }) { totalCount edges { node { ...QuestionCard } } }
      plans(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...PlanCard } } }
      orchestrations(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...ProposalCard } } }
      pipelineRuns(first: 100, where: { status: RUNNING }) {
        edges { node { id definition { name steps { key message } } steps { id key status inputs } } }
      }
    }
  }
`);function H(){let{workspaceID:e}=b(),h=_(),n=f(V,{workspaceID:e},[`QUESTION_ASKED`,`QUESTION_SETTLED`,`PLAN_SUBMITTED`,`PLAN_DECIDED`,`ORCHESTRATION_CHANGED`,`PIPELINE_RUN_CHANGED`,`STEP_CHANGED`]);return F.jsxs(o,{width:`narrow`,children:[F.jsx(v,{title:`Inbox`}),F.jsxs(u,{title:`Waiting for a decision`,children:[h.map(e=>F.jsx(T,{linked:!0,approval:e},e.id)),F.jsx(N,{query:n,children:({workspace:e})=>{if(!e)return null;let{questions:n,plans:E,orchestrations:I,pipelineRuns:o}=e,N=[...d(n).map(e=>F.jsx(D,{linked:!0,question:e},e.id)),...d(o).flatMap(({id:e,definition:h,steps:n})=>n.filter(({status:e})=>e===`WAITING`).map(n=>F.jsx(t,{step:n,message:h.steps.find(({key:e})=>e===n.key)?.message,pipelineRun:{id:e,name:h.name}},n.id))),...d(E).map(e=>F.jsx(i,{linked:!0,plan:e},e.id)),...d(I).map(e=>F.jsx(r,{linked:!0,proposal:e},e.id))],l=[n,E,I].reduce((e,{totalCount:h,edges:n})=>e+h-(n?.length??0),0);return N.length+h.length===0?F.jsx(O,{flush:!0,children:F.jsx(k,{icon:g,title:`Nothing waits for you`,children:`Approvals, questions, plans, proposals and pipeline steps appear here.`})}):F.jsxs(F.Fragment,{children:[N,l>0&&F.jsxs(`p`,{className:`muted`,children:[m(l,`newer one`),` will appear as you decide these.`]})]})}})]}),F.jsx(B,{})]})}export{H as default};