import{B as e,E,G as D,Gt as k,Kt as A,Nt as T,O,Pt as x,St as c,Tt as l,U,Ut as h,W as _,Xt as p,b,d,et as v,f,g,j,pt as m,s,u,w,y}from"./SignIn-C8WfNcsf.js";import{a,i,n,o,r,t}from"./decisions-CFNa2awt.js";var C={name:`bell-off`,size:24,node:[[`path`,{d:`M10.268 21a2 2 0 0 0 3.464 0`,key:`vwvbt9`}],[`path`,{d:`M17 17H4a1 1 0 0 1-.74-1.673C4.59 13.956 6 12.499 6 8a6 6 0 0 1 .258-1.742`,key:`178tsu`}],[`path`,{d:`m2 2 20 20`,key:`1ooewy`}],[`path`,{d:`M8.668 3.01A6 6 0 0 1 18 8c0 2.687.77 4.653 1.707 6.05`,key:`1hqiys`}]]};C.node;var M=A(C),N={name:`check-check`,size:24,node:[[`path`,{d:`M18 6 7 17l-5-5`,key:`116fxf`}],[`path`,{d:`m22 10-7.5 7.5L13 16`,key:`ke71qq`}]]};N.node;var P=A(N),F={list:`_list_27i3v_1`,unread:`_unread_27i3v_6`,mark:`_mark_27i3v_8`},I=T();b(`
  fragment InboxNotification on Notification { id seq createdAt kind text subjectID conversationID readAt }
`);var L=b(`
  query InboxNotifications($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      notifications(first: 30, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges { node { ...InboxNotification } }
      }
    }
  }
`),R=b(`
  query InboxUnread($workspaceID: ID!) {
    workspace(id: $workspaceID) { id notifications(first: 1, where: { readAtIsNil: true }) { totalCount } }
  }
`),z=b(`
  subscription InboxNewNotifications($workspaceID: ID!, $after: Int!) {
    notifications(workspaceID: $workspaceID, after: $after) { seq }
  }
`),B=b(`
  mutation InboxMarkRead($workspaceID: ID!, $ids: [ID!]) {
    markNotificationsRead(workspaceID: $workspaceID, ids: $ids)
  }
`);function V(){let{workspaceID:A,paths:T}=y(),U=f(L,{workspaceID:A},({workspace:e})=>e?.notifications),h=d(R,{workspaceID:A}),_=m(B);s(z,{workspaceID:A},{after:U.data&&(U.data[0]?.seq??0),pick:({notifications:e})=>e,onEvents(){U.refetch(),h.refetch()}});function b({kind:e,subjectID:E,conversationID:D}){return e===`TICKET_ENDED`?T.ticket(E):e===`PIPELINE_ENDED`?T.pipelineRun(E):e===`BUDGET_THRESHOLD`?T.spend:D?T.conversation(D):T.pipelines}let v=!!h.data?.workspace?.notifications.totalCount;return I.jsxs(D,{title:`Notifications`,actions:v&&I.jsx(c,{small:!0,icon:P,onClick:()=>void _.run({workspaceID:A}),children:`Mark all as read`}),children:[I.jsx(O,{query:U,empty:I.jsx(e,{flush:!0,children:I.jsx(w,{icon:M,title:`No notifications`,children:`You are told here when work that you started ends or fails.`})}),children:E=>I.jsx(e,{flush:!0,children:I.jsx(`ul`,{className:F.list,"aria-label":`Notifications`,children:E.map(e=>{let{id:E,text:D,createdAt:T,readAt:O}=e,c=()=>void(O??_.run({workspaceID:A,ids:[E]}));return I.jsxs(`li`,{className:x(!O&&F.unread),children:[I.jsxs(p,{to:b(e),className:`grow`,onClick:c,children:[!O&&I.jsx(`span`,{className:`sr-only`,children:`Unread: `}),D]}),I.jsx(`span`,{className:`small muted`,children:I.jsx(j,{time:T})}),I.jsx(`span`,{className:F.mark,children:!O&&I.jsx(l,{small:!0,icon:k,label:`Mark as read`,onClick:c})})]},E)})})})}),I.jsx(E,{paged:U})]})}var H=b(`
  query InboxWaiting($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      questions(first: 50, where: { status: PENDING }) { totalCount edges { node { ...QuestionCard } } }
      plans(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...PlanCard } } }
      orchestrations(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...ProposalCard } } }
      pipelineRuns(first: 100, where: { status: RUNNING }) {
        edges { node { id definition { name steps { key message } } steps { id key status inputs ticket { id title } } } }
      }
    }
  }
`);function S(){let{workspaceID:E}=y(),k=g(),A=d(H,{workspaceID:E},[`QUESTION_ASKED`,`QUESTION_SETTLED`,`PLAN_SUBMITTED`,`PLAN_DECIDED`,`ORCHESTRATION_CHANGED`,`PIPELINE_RUN_CHANGED`,`STEP_CHANGED`]);return I.jsxs(U,{width:`narrow`,children:[I.jsx(_,{title:`Inbox`}),I.jsxs(D,{title:`Waiting for a decision`,children:[k.map(e=>I.jsx(o,{linked:!0,approval:e},e.id)),I.jsx(O,{query:A,children:({workspace:E})=>{if(!E)return null;let{questions:D,plans:A,orchestrations:T,pipelineRuns:O}=E,x=[...u(D).map(e=>I.jsx(r,{linked:!0,question:e},e.id)),...u(O).flatMap(({id:e,definition:E,steps:D})=>D.filter(({status:e})=>e===`WAITING`).map(D=>D.ticket?I.jsx(n,{ticket:D.ticket},D.id):I.jsx(t,{step:D,message:E.steps.find(({key:e})=>e===D.key)?.message,pipelineRun:{id:e,name:E.name}},D.id))),...u(A).map(e=>I.jsx(a,{linked:!0,plan:e},e.id)),...u(T).map(e=>I.jsx(i,{linked:!0,proposal:e},e.id))],c=[D,A,T].reduce((e,{totalCount:E,edges:D})=>e+E-(D?.length??0),0);return x.length+k.length===0?I.jsx(e,{flush:!0,children:I.jsx(w,{icon:h,title:`Nothing waits for you`,children:`Approvals, questions, plans, proposals and pipeline steps appear here.`})}):I.jsxs(I.Fragment,{children:[x,c>0&&I.jsxs(`p`,{className:`muted`,children:[v(c,`newer one`),` will appear as you decide these.`]})]})}})]}),I.jsx(V,{})]})}export{S as default};