import{a as e,s}from"./index-R07xqQUj.js";import{t}from"./plus-CTG6O1h-.js";import{$ as L,At as P,B,E,Mt as I,Nt as F,O,St as l,U,W,Xt as p,b,ct as h,d,dt as _,f,j,jt as m,k,ln as S,mn as C,ot as N,pt as T,rn as o,st as D,u,ut as M,vt as A,w,x,y}from"./SignIn-C8WfNcsf.js";import{a,c,n,r,s as R,t as z}from"./MessageBox-D9gwkgxj.js";import{i,n as V,r as H,t as g}from"./options-MDPwXJMD.js";var v=C(S(),1),G={search:`_search_1fctt_1`,list:`_list_1fctt_2`,item:`_item_1fctt_4`,words:`_words_1fctt_7`,facts:`_facts_1fctt_8`,pair:`_pair_1fctt_10`,choices:`_choices_1fctt_11`},K=F(),q=b(`
  mutation ConversationCreate($input: CreateConversationInput!) {
    createConversation(input: $input) { id }
  }
`);function J({legend:e,options:s,chosen:t,onChosen:L}){let P=t??s.map(({id:e})=>e);return K.jsxs(`fieldset`,{className:G.choices,children:[K.jsx(`legend`,{children:e}),s.length===0&&K.jsx(`span`,{className:`muted`,children:`None yet`}),s.map(({id:e,name:s})=>K.jsx(D,{label:s,checked:P.includes(e),onValue:s=>L(s?[...P,e]:P.filter(s=>s!==e))},e))]})}function Y({onClose:e}){let{workspaceID:s,viewer:t,paths:L}=y(),P=o(),B=d(R,{workspaceID:s}),E=T(q,{inline:!0}),F=T(c),[l,U]=v.useState(``),[W,b]=v.useState(``),[f,j]=v.useState(``),[m,k]=v.useState(),[S,C]=v.useState(),[D,A]=v.useState(`CHAT`),[w,x]=v.useState(`ACT_WITH_APPROVAL`);return K.jsxs(N,{wide:!0,title:`New conversation`,submitLabel:`Start`,error:E.error,onSubmit:async function(){if(E.pending||F.pending)return!1;let e=await E.run({input:{workspaceID:s,agentIDs:m,repoIDs:S,mode:D,autonomy:w,title:W.trim()||null,startRef:f.trim()||null}});if(!e)return!1;let B=e.createConversation.id;if(l.trim()!==``){let e=n({text:l});await F.run({input:{conversationID:B,text:l,idempotencyKey:e.key}})||a(r(t.id,B),{text:l,attempt:e})}return await P(L.conversation(B)),!0},onClose:e,children:[K.jsx(h,{label:`First message`,children:e=>K.jsx(z,{...e,placeholder:`What should be done? @ mentions an agent, and / starts a command.`,value:l,onValue:U})}),K.jsx(O,{query:B,children:({workspace:e})=>K.jsxs(K.Fragment,{children:[u(e?.agents).length===0&&K.jsx(I,{tone:`warning`,children:K.jsxs(`p`,{children:[`Nobody can answer until an admin `,K.jsx(p,{to:L.agents,children:`adds an agent`}),`.`]})}),K.jsxs(`div`,{className:G.pair,children:[K.jsx(J,{legend:`Agents`,options:u(e?.agents),chosen:m,onChosen:k}),K.jsx(J,{legend:`Repos`,options:u(e?.repos),chosen:S,onChosen:C})]})]})}),K.jsxs(`div`,{className:G.pair,children:[K.jsx(_,{label:`Mode`,hint:V(H,D),options:H,value:D,onValue:A}),K.jsx(_,{label:`Autonomy`,hint:V(g,w),options:g,value:w,onValue:x}),K.jsx(M,{label:`Title`,placeholder:`Optional`,maxLength:200,value:W,onValue:b}),K.jsx(M,{label:`Start from`,placeholder:`The default branch`,hint:`A branch, tag or commit.`,value:f,onValue:j})]})]})}var X=b(`
  query ConversationList($workspaceID: ID!, $where: ConversationWhereInput, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      conversations(first: 30, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges {
          node {
            id
            createdAt
            title
            mode
            ticketID
            pipelineRunID
            takenOverAt
            messages(first: 1) { edges { node { id text } } }
            runs(last: 1, where: { spawnedByIDIsNil: true }) {
              edges { node { id status liveness endReason errorFamily paused checksPassed summary agent { id name } } }
            }
          }
        }
      }
    }
  }
`);function Z(){let{workspaceID:I,can:F,paths:b}=y(),[h,d]=v.useState(!1),[_,S]=v.useState(``),C=x(_.trim()),N=f(X,{workspaceID:I,where:C?{or:[{titleContainsFold:C},{hasMessagesWith:[{textContainsFold:C}]}]}:null},({workspace:e})=>e?.conversations,A),T=C?K.jsxs(w,{icon:e,title:`Nothing matches`,children:[`No title or message has “`,C,`”.`]}):K.jsx(w,{icon:s,title:`No conversations yet`,children:`A message wakes an agent, which works in a worktree of its own. Your checkout stays as it is.`});return K.jsxs(U,{children:[K.jsx(W,{title:`Conversations`,actions:F(`MEMBER`)&&K.jsx(l,{variant:`primary`,icon:t,onClick:()=>d(!0),children:`New conversation`})}),K.jsxs(`div`,{className:`stack`,children:[K.jsx(M,{type:`search`,label:`Search conversations`,hideLabel:!0,placeholder:`Search titles and messages`,maxLength:200,className:G.search,value:_,onValue:S}),K.jsx(O,{query:N,empty:T,children:e=>K.jsx(B,{flush:!0,children:K.jsx(`ul`,{className:G.list,"aria-label":`Conversations`,children:e.map(({id:e,createdAt:s,title:t,mode:B,ticketID:E,pipelineRunID:I,takenOverAt:F,messages:O,runs:l})=>{let[U]=u(l);return K.jsx(`li`,{children:K.jsxs(p,{to:b.conversation(e),className:G.item,children:[K.jsx(P,{agent:!0,name:U?.agent.name??`·`}),K.jsxs(`div`,{className:G.words,children:[K.jsx(`p`,{className:`truncate`,children:K.jsx(`strong`,{children:i(t,u(O)[0]?.text)})}),K.jsx(`p`,{className:`truncate small muted`,children:U?[U.agent.name,U.summary?.replace(/```\w*|`|\*\*|^#+ /gm,``).slice(0,300)].filter(Boolean).join(`: `):`No runs yet`})]}),K.jsxs(`div`,{className:G.facts,children:[E?K.jsx(m,{children:`Ticket`}):I&&K.jsx(m,{children:`Pipeline`}),B!==`CHAT`&&K.jsx(m,{children:L(B)}),F&&K.jsx(m,{tone:`warning`,children:`Taken over`}),U&&K.jsx(k,{run:U}),K.jsx(`span`,{className:`small muted numeric`,children:K.jsx(j,{time:s})})]})]})},e)})})})}),K.jsx(E,{paged:N})]}),h&&K.jsx(Y,{onClose:()=>d(!1)})]})}export{Z as default};