import{At as e,Dt as t,E as n,Gt as S,L,Vt as o,a,at as s,b,d,dt as u,f,ft as l,ht as p,in as m,it as h,kt as g,ln as _,nt as v,tt as y,vt as c}from"./SignIn-CzXSQMjN.js";import{t as x}from"./Prose-O9zmUoI4.js";import{r}from"./index-CzpsSR93.js";var C={name:`list-checks`,size:24,node:[[`path`,{d:`M13 5h8`,key:`a7qcls`}],[`path`,{d:`M13 12h8`,key:`h98zly`}],[`path`,{d:`M13 19h8`,key:`c3s6r1`}],[`path`,{d:`m3 17 2 2 4-4`,key:`1jhpwq`}],[`path`,{d:`m3 7 2 2 4-4`,key:`1obspn`}]]};C.node;var w=o(C),T={name:`message-circle-question-mark`,size:24,node:[[`path`,{d:`M2.992 16.342a2 2 0 0 1 .094 1.167l-1.065 3.29a1 1 0 0 0 1.236 1.168l3.413-.998a2 2 0 0 1 1.099.092 10 10 0 1 0-4.777-4.719`,key:`1sd12s`}],[`path`,{d:`M9 9.5a3 2.5 0 0 1 6 0c0 2-2 2-3 3.5`,key:`1k8m61`}],[`path`,{d:`M12 17h.01`,key:`p32p05`}]],aliases:[`message-circle-question`]};T.node;var E=o(T),D={name:`network`,size:24,node:[[`rect`,{x:`16`,y:`16`,width:`6`,height:`6`,rx:`1`,key:`4q2zg0`}],[`rect`,{x:`2`,y:`16`,width:`6`,height:`6`,rx:`1`,key:`8cvhb9`}],[`rect`,{x:`9`,y:`2`,width:`6`,height:`6`,rx:`1`,key:`1egb70`}],[`path`,{d:`M5 16v-3a1 1 0 0 1 1-1h12a1 1 0 0 1 1 1v3`,key:`1jsf9p`}],[`path`,{d:`M12 12V8`,key:`2874zd`}]]};D.node;var O=o(D),k={name:`shield-question-mark`,size:24,node:[[`path`,{d:`M20 13c0 5-3.5 7.5-7.66 8.95a1 1 0 0 1-.67-.01C7.5 20.5 4 18 4 13V6a1 1 0 0 1 1-1c2 0 4.5-1.2 6.24-2.72a1.17 1.17 0 0 1 1.52 0C14.51 3.81 17 5 19 5a1 1 0 0 1 1 1z`,key:`oel41y`}],[`path`,{d:`M9 9.5a3 2.5 0 0 1 6 0c0 2-2 2-3 3.5`,key:`1k8m61`}],[`path`,{d:`M12 17h.01`,key:`p32p05`}]],aliases:[`shield-question`]};k.node;var A=o(k),j=_(m(),1),M={card:`_card_566eu_1`,open:`_open_566eu_2`,header:`_header_566eu_3`,title:`_title_566eu_5`,link:`_link_566eu_6`,steps:`_steps_566eu_7`,option:`_option_566eu_9`,answer:`_answer_566eu_10`},N=g();function P({icon:t,title:n,open:S,aside:L,actions:o,children:a}){let{can:s}=b();return N.jsxs(`article`,{className:e(M.card,S&&M.open),"aria-label":n,children:[N.jsxs(`div`,{className:M.header,children:[N.jsx(t,{"aria-hidden":!0}),N.jsx(`strong`,{className:M.title,children:n}),L]}),a,S&&(s(`MEMBER`)?o:N.jsx(`p`,{className:`small muted`,children:`A member has to decide this.`}))]})}function F({no:e,decide:t}){let[n,S]=j.useState();function L(e){S(e),t(e).finally(()=>S(void 0))}return N.jsxs(`div`,{className:`row`,children:[N.jsx(c,{variant:`primary`,pending:n===!0,disabled:n===!1,onClick:()=>L(!0),children:`Approve`}),N.jsx(c,{pending:n===!1,disabled:n===!0,onClick:()=>L(!1),children:e})]})}function I({at:e}){let t=new Date(e).getTime()-L();return N.jsx(`span`,{className:`small muted numeric`,children:t>=1e3?`Expires in ${y(t)}`:`Expiring`})}function i({conversation:t}){let{paths:n}=b();return N.jsx(S,{className:e(`small truncate`,M.link),to:n.conversation(t.id),children:t.title??`Open the conversation`})}var R={APPROVED:`success`,COMPLETED:`success`,RUNNING:`info`,FAILED:`danger`,PROPOSED:`accent`};function z({status:e,by:n}){return N.jsx(t,{tone:R[e],title:n?`Decided by ${n.name}`:void 0,children:h(e)})}var B=n(`
  mutation DecisionApproval($id: ID!, $approve: Boolean!) {
    decideApproval(id: $id, approve: $approve) { id }
  }
`);function V({approval:e,linked:t}){let n=a(B);return N.jsxs(P,{icon:A,title:`${e.run.agent.name} needs approval`,open:e.status===`PENDING`,aside:N.jsxs(N.Fragment,{children:[t&&N.jsx(i,{conversation:e.run.conversation}),N.jsx(I,{at:e.expiresAt})]}),actions:N.jsx(F,{no:`Deny`,decide:t=>n.run({id:e.id,approve:t})}),children:[N.jsx(p,{code:e.summary,wrap:!0}),N.jsx(`p`,{className:`small muted`,children:e.reason})]})}n(`
  fragment PlanCard on Plan {
    id
    goal
    status
    steps { key title detail dependsOn }
    decidedBy { id name }
    run { id agent { id name } }
    conversation { id title }
  }
`);var H=n(`
  mutation DecisionApprovePlan($id: ID!) {
    approvePlan(id: $id) { id }
  }
`),U=n(`
  mutation DecisionRejectPlan($id: ID!) {
    rejectPlan(id: $id) { id }
  }
`);function W({plan:e,linked:t}){let n=a(H,{success:`Plan approved. Send a message to start the work.`}),S=a(U),L=t=>e.steps.findIndex(e=>e.key===t)+1;return N.jsxs(P,{icon:w,title:`Plan by ${e.run.agent.name}`,open:e.status===`PROPOSED`,aside:N.jsxs(N.Fragment,{children:[t&&N.jsx(i,{conversation:e.conversation}),N.jsx(z,{status:e.status,by:e.decidedBy})]}),actions:N.jsx(F,{no:`Reject`,decide:t=>(t?n:S).run({id:e.id})}),children:[N.jsx(x,{text:e.goal}),N.jsx(`ol`,{className:M.steps,children:e.steps.map(({key:e,title:t,detail:n,dependsOn:S})=>N.jsxs(`li`,{children:[N.jsx(`strong`,{children:t}),` `,S.length>0&&N.jsxs(`span`,{className:`small muted`,children:[`after `,S.map(L).join(`, `)]}),n&&N.jsx(`div`,{className:`muted`,children:N.jsx(x,{text:n})})]},e))})]})}n(`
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
`);var G=n(`
  query DecisionProposalAgents($workspaceID: ID!, $ids: [ID!]!) {
    workspace(id: $workspaceID) { id agents(first: 20, where: { idIn: $ids }) { edges { node { id name } } } }
  }
`),K=n(`
  mutation DecisionApproveProposal($id: ID!) {
    approveOrchestration(id: $id) { id }
  }
`),q=n(`
  mutation DecisionRejectProposal($id: ID!) {
    rejectOrchestration(id: $id) { id }
  }
`);function J({proposal:e,linked:t}){let{workspaceID:n,paths:L}=b(),{roles:o,proposedTickets:u}=e,l=d(f(G,{workspaceID:n,ids:o.map(({agentID:e})=>e)}).data?.workspace?.agents),p=a(K,{success:`Proposal approved. Its tickets are under way.`}),m=a(q),h=e=>u.findIndex(t=>t.key===e)+1;function g({role:e,parent:t,blockedBy:n}){let S=l.find(({id:t})=>t===o.find(({name:t})=>t===e)?.agentID);return[S?`${S.name} as ${e}`:e,t&&`part of ${h(t)}`,n.length>0&&`after ${n.map(h).join(`, `)}`]}return N.jsxs(P,{icon:O,title:`Proposal by ${e.run.agent.name}`,open:e.status===`PROPOSED`,aside:N.jsxs(N.Fragment,{children:[t&&N.jsx(i,{conversation:e.conversation}),N.jsx(z,{status:e.status,by:e.decidedBy})]}),actions:N.jsx(F,{no:`Reject`,decide:t=>(t?p:m).run({id:e.id})}),children:[N.jsx(x,{text:e.goal}),N.jsx(`ol`,{className:M.steps,children:u.map(e=>N.jsxs(`li`,{children:[N.jsx(`strong`,{children:e.title}),` `,N.jsx(`span`,{className:`small muted`,children:g(e).filter(Boolean).join(` · `)}),e.body&&N.jsx(`div`,{className:`muted`,children:N.jsx(x,{text:e.body})})]},e.key))}),N.jsxs(`p`,{children:[s(u.length,`ticket`),`, with a budget of `,N.jsx(`strong`,{children:v(e.budgetCents*1e4)}),`.`,` `,e.pipelineRun&&N.jsx(S,{to:L.pipelineRun(e.pipelineRun.id),children:`Follow the work`})]})]})}n(`
  fragment QuestionCard on Question {
    id
    text
    options
    status
    expiresAt
    run { id agent { id name } conversation { id title } }
  }
`);var Y=n(`
  mutation DecisionAnswer($id: ID!, $answer: String!) {
    answerQuestion(id: $id, answer: $answer) { id }
  }
`);function X({question:e,linked:t}){let{run:n,pending:S}=a(Y),[L,o]=j.useState(``),s=t=>void n({id:e.id,answer:t});return N.jsx(P,{icon:E,title:`${e.run.agent.name} has a question`,open:e.status===`PENDING`,aside:N.jsxs(N.Fragment,{children:[t&&N.jsx(i,{conversation:e.run.conversation}),N.jsx(I,{at:e.expiresAt})]}),actions:N.jsxs(N.Fragment,{children:[e.options.length>0&&N.jsx(`div`,{className:`row`,children:e.options.map((e,t)=>N.jsx(c,{className:M.option,disabled:S,onClick:()=>s(e),children:e},t))}),N.jsxs(u,{className:M.answer,onSubmit:()=>s(L),children:[N.jsx(l,{label:`Your answer`,hideLabel:!0,required:!0,className:`grow`,placeholder:e.options.length>0?`Or another answer`:`Your answer`,value:L,onValue:o}),N.jsx(c,{type:`submit`,variant:`primary`,pending:S,children:`Answer`})]})]}),children:N.jsx(x,{text:e.text})})}var Z=n(`
  mutation DecisionStep($id: ID!, $approve: Boolean!, $note: String) {
    decideStep(id: $id, approve: $approve, note: $note) { id }
  }
`);function Q({step:e,message:t,pipelineRun:n}){let{paths:L}=b(),o=a(Z),[s,d]=j.useState(``);return N.jsxs(P,{icon:r,title:`The step “${e.key}” needs approval`,open:e.status===`WAITING`,aside:n&&N.jsx(S,{className:`small truncate`,to:L.pipelineRun(n.id),children:n.name}),actions:N.jsxs(N.Fragment,{children:[N.jsx(l,{label:`Note`,hideLabel:!0,placeholder:`A note for later steps (optional)`,value:s,onValue:d}),N.jsx(F,{no:`Reject`,decide:t=>o.run({id:e.id,approve:t,note:s||null})})]}),children:[t&&N.jsx(x,{text:t}),Object.keys(e.inputs??{}).length>0&&N.jsx(p,{code:JSON.stringify(e.inputs,null,2),language:`json`,wrap:!0,maxHeight:240})]})}export{V as a,W as i,X as n,J as r,Q as t};