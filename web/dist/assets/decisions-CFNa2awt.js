import{$,Ct as C,Kt as e,M,Nt as t,Pt as a,St as o,X,Xt as c,Z,b as n,d,et as f,jt as p,ln as w,lt as h,mn as g,pt as _,u,ut as b,y,yt as x}from"./SignIn-C8WfNcsf.js";import{t as S}from"./Prose-CEk52lcH.js";import{i,r}from"./index-R07xqQUj.js";var T={name:`list-checks`,size:24,node:[[`path`,{d:`M13 5h8`,key:`a7qcls`}],[`path`,{d:`M13 12h8`,key:`h98zly`}],[`path`,{d:`M13 19h8`,key:`c3s6r1`}],[`path`,{d:`m3 17 2 2 4-4`,key:`1jhpwq`}],[`path`,{d:`m3 7 2 2 4-4`,key:`1obspn`}]]};T.node;var E=e(T),D={name:`message-circle-question-mark`,size:24,node:[[`path`,{d:`M2.992 16.342a2 2 0 0 1 .094 1.167l-1.065 3.29a1 1 0 0 0 1.236 1.168l3.413-.998a2 2 0 0 1 1.099.092 10 10 0 1 0-4.777-4.719`,key:`1sd12s`}],[`path`,{d:`M9 9.5a3 2.5 0 0 1 6 0c0 2-2 2-3 3.5`,key:`1k8m61`}],[`path`,{d:`M12 17h.01`,key:`p32p05`}]],aliases:[`message-circle-question`]};D.node;var O=e(D),k={name:`network`,size:24,node:[[`rect`,{x:`16`,y:`16`,width:`6`,height:`6`,rx:`1`,key:`4q2zg0`}],[`rect`,{x:`2`,y:`16`,width:`6`,height:`6`,rx:`1`,key:`8cvhb9`}],[`rect`,{x:`9`,y:`2`,width:`6`,height:`6`,rx:`1`,key:`1egb70`}],[`path`,{d:`M5 16v-3a1 1 0 0 1 1-1h12a1 1 0 0 1 1 1v3`,key:`1jsf9p`}],[`path`,{d:`M12 12V8`,key:`2874zd`}]]};k.node;var A=e(k),j={name:`shield-question-mark`,size:24,node:[[`path`,{d:`M20 13c0 5-3.5 7.5-7.66 8.95a1 1 0 0 1-.67-.01C7.5 20.5 4 18 4 13V6a1 1 0 0 1 1-1c2 0 4.5-1.2 6.24-2.72a1.17 1.17 0 0 1 1.52 0C14.51 3.81 17 5 19 5a1 1 0 0 1 1 1z`,key:`oel41y`}],[`path`,{d:`M9 9.5a3 2.5 0 0 1 6 0c0 2-2 2-3 3.5`,key:`1k8m61`}],[`path`,{d:`M12 17h.01`,key:`p32p05`}]],aliases:[`shield-question`]};j.node;var m=e(j),N=g(w(),1),P={card:`_card_566eu_1`,open:`_open_566eu_2`,header:`_header_566eu_3`,title:`_title_566eu_5`,link:`_link_566eu_6`,steps:`_steps_566eu_7`,option:`_option_566eu_9`,answer:`_answer_566eu_10`},F=t();function I({icon:e,title:t,open:n,aside:w,actions:C,children:o}){let{can:X}=y();return F.jsxs(`article`,{className:a(P.card,n&&P.open),"aria-label":t,children:[F.jsxs(`div`,{className:P.header,children:[F.jsx(e,{"aria-hidden":!0}),F.jsx(`strong`,{className:P.title,children:t}),w]}),o,n&&(X(`MEMBER`)?C:F.jsx(`p`,{className:`small muted`,children:`A member has to decide this.`}))]})}function L({no:e,decide:t}){let[n,w]=N.useState();function C(e){w(e),t(e).finally(()=>w(void 0))}return F.jsxs(`div`,{className:`row`,children:[F.jsx(o,{variant:`primary`,pending:n===!0,disabled:n===!1,onClick:()=>C(!0),children:`Approve`}),F.jsx(o,{pending:n===!1,disabled:n===!0,onClick:()=>C(!1),children:e})]})}function R({at:e}){let t=new Date(e).getTime()-M();return F.jsx(`span`,{className:`small muted numeric`,children:t>=1e3?`Expires in ${X(t)}`:`Expiring`})}function z({conversation:e}){let{paths:t}=y();return F.jsx(c,{className:a(`small truncate`,P.link),to:t.conversation(e.id),children:e.title??`Open the conversation`})}var B={APPROVED:`success`,COMPLETED:`success`,RUNNING:`info`,FAILED:`danger`,PROPOSED:`accent`};function V({status:e,by:t}){return F.jsx(p,{tone:B[e],title:t?`Decided by ${t.name}`:void 0,children:$(e)})}var H=n(`
  mutation DecisionApproval($id: ID!, $approve: Boolean!) {
    decideApproval(id: $id, approve: $approve) { id }
  }
`);function U({approval:e,linked:t}){let n=_(H);return F.jsxs(I,{icon:m,title:`${e.run.agent.name} needs approval`,open:e.status===`PENDING`,aside:F.jsxs(F.Fragment,{children:[t&&F.jsx(z,{conversation:e.run.conversation}),F.jsx(R,{at:e.expiresAt})]}),actions:F.jsx(L,{no:`Deny`,decide:t=>n.run({id:e.id,approve:t})}),children:[F.jsx(x,{code:e.summary,wrap:!0}),F.jsx(`p`,{className:`small muted`,children:e.reason})]})}n(`
  fragment PlanCard on Plan {
    id
    goal
    status
    steps { key title detail dependsOn }
    decidedBy { id name }
    run { id agent { id name } }
    conversation { id title }
  }
`);var W=n(`
  mutation DecisionApprovePlan($id: ID!) {
    approvePlan(id: $id) { id }
  }
`),G=n(`
  mutation DecisionRejectPlan($id: ID!) {
    rejectPlan(id: $id) { id }
  }
`);function K({plan:e,linked:t}){let n=_(W,{success:`Plan approved. Send a message to start the work.`}),w=_(G),C=t=>e.steps.findIndex(e=>e.key===t)+1;return F.jsxs(I,{icon:E,title:`Plan by ${e.run.agent.name}`,open:e.status===`PROPOSED`,aside:F.jsxs(F.Fragment,{children:[t&&F.jsx(z,{conversation:e.conversation}),F.jsx(V,{status:e.status,by:e.decidedBy})]}),actions:F.jsx(L,{no:`Reject`,decide:t=>(t?n:w).run({id:e.id})}),children:[F.jsx(S,{text:e.goal}),F.jsx(`ol`,{className:P.steps,children:e.steps.map(({key:e,title:t,detail:n,dependsOn:w})=>F.jsxs(`li`,{children:[F.jsx(`strong`,{children:t}),` `,w.length>0&&F.jsxs(`span`,{className:`small muted`,children:[`after `,w.map(C).join(`, `)]}),n&&F.jsx(`div`,{className:`muted`,children:F.jsx(S,{text:n})})]},e))})]})}n(`
  fragment ProposalCard on Orchestration {
    id
    goal
    status
    budgetCents
    roles { name agentID }
    proposedTickets { key title body role parent blockedBy }
    decidedBy { id name }
    pipelineRun { id }
    run { id agent { id name } }
    conversation { id title }
  }
`);var q=n(`
  query DecisionProposalAgents($workspaceID: ID!, $ids: [ID!]!) {
    workspace(id: $workspaceID) { id agents(first: 20, where: { idIn: $ids }) { edges { node { id name } } } }
  }
`),J=n(`
  mutation DecisionApproveProposal($id: ID!) {
    approveOrchestration(id: $id) { id }
  }
`),Y=n(`
  mutation DecisionRejectProposal($id: ID!) {
    rejectOrchestration(id: $id) { id }
  }
`);function s({proposal:e,linked:t}){let{workspaceID:n,paths:w}=y(),{roles:C,proposedTickets:a}=e,o=u(d(q,{workspaceID:n,ids:C.map(({agentID:e})=>e)}).data?.workspace?.agents),X=_(J,{success:`Proposal approved. Its tickets are under way.`}),$=_(Y),p=e=>a.findIndex(t=>t.key===e)+1;function M({role:e,parent:t,blockedBy:n}){let w=o.find(({id:t})=>t===C.find(({name:t})=>t===e)?.agentID);return[w?`${w.name} as ${e}`:e,t&&`part of ${p(t)}`,n.length>0&&`after ${n.map(p).join(`, `)}`]}return F.jsxs(I,{icon:A,title:`Proposal by ${e.run.agent.name}`,open:e.status===`PROPOSED`,aside:F.jsxs(F.Fragment,{children:[t&&F.jsx(z,{conversation:e.conversation}),F.jsx(V,{status:e.status,by:e.decidedBy})]}),actions:F.jsx(L,{no:`Reject`,decide:t=>(t?X:$).run({id:e.id})}),children:[F.jsx(S,{text:e.goal}),F.jsx(`ol`,{className:P.steps,children:a.map(e=>F.jsxs(`li`,{children:[F.jsx(`strong`,{children:e.title}),` `,F.jsx(`span`,{className:`small muted`,children:M(e).filter(Boolean).join(` · `)}),e.body&&F.jsx(`div`,{className:`muted`,children:F.jsx(S,{text:e.body})})]},e.key))}),F.jsxs(`p`,{children:[f(a.length,`ticket`),`, with a budget of `,F.jsx(`strong`,{children:Z(e.budgetCents*1e4)}),`.`,` `,e.pipelineRun&&F.jsx(c,{to:w.pipelineRun(e.pipelineRun.id),children:`Follow the work`})]})]})}n(`
  fragment QuestionCard on Question {
    id
    text
    options
    status
    expiresAt
    run { id agent { id name } conversation { id title } }
  }
`);var l=n(`
  mutation DecisionAnswer($id: ID!, $answer: String!) {
    answerQuestion(id: $id, answer: $answer) { id }
  }
`);function Q({question:e,linked:t}){let{run:n,pending:w}=_(l),[C,a]=N.useState(``),X=t=>void n({id:e.id,answer:t});return F.jsx(I,{icon:O,title:`${e.run.agent.name} has a question`,open:e.status===`PENDING`,aside:F.jsxs(F.Fragment,{children:[t&&F.jsx(z,{conversation:e.run.conversation}),F.jsx(R,{at:e.expiresAt})]}),actions:F.jsxs(F.Fragment,{children:[e.options.length>0&&F.jsx(`div`,{className:`row`,children:e.options.map((e,t)=>F.jsx(o,{className:P.option,disabled:w,onClick:()=>X(e),children:e},t))}),F.jsxs(h,{className:P.answer,onSubmit:()=>X(C),children:[F.jsx(b,{label:`Your answer`,hideLabel:!0,required:!0,className:`grow`,placeholder:e.options.length>0?`Or another answer`:`Your answer`,value:C,onValue:a}),F.jsx(o,{type:`submit`,variant:`primary`,pending:w,children:`Answer`})]})]}),children:F.jsx(S,{text:e.text})})}function v({ticket:e}){let{paths:t}=y();return F.jsx(I,{open:!0,icon:i,title:`The ticket “${e.title}” is in review`,actions:F.jsx(`div`,{children:F.jsx(C,{to:t.ticket(e.id),children:`Open the ticket`})}),children:F.jsx(`p`,{className:`muted`,children:`Its orchestration waits until someone moves it on.`})})}var ee=n(`
  mutation DecisionStep($id: ID!, $approve: Boolean!, $note: String) {
    decideStep(id: $id, approve: $approve, note: $note) { id }
  }
`);function te({step:e,message:t,pipelineRun:n}){let{paths:w}=y(),C=_(ee),[a,o]=N.useState(``);return F.jsxs(I,{icon:r,title:`The step “${e.key}” needs approval`,open:e.status===`WAITING`,aside:n&&F.jsx(c,{className:`small truncate`,to:w.pipelineRun(n.id),children:n.name}),actions:F.jsxs(F.Fragment,{children:[F.jsx(b,{label:`Note`,hideLabel:!0,placeholder:`A note for later steps (optional)`,value:a,onValue:o}),F.jsx(L,{no:`Reject`,decide:t=>C.run({id:e.id,approve:t,note:a||null})})]}),children:[t&&F.jsx(S,{text:t}),Object.keys(e.inputs??{}).length>0&&F.jsx(x,{code:JSON.stringify(e.inputs,null,2),language:`json`,wrap:!0,maxHeight:240})]})}export{K as a,s as i,v as n,U as o,Q as r,te as t};