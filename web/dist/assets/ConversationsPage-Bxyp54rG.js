import{a as e,s}from"./index-CzpsSR93.js";import{t}from"./plus-D54J73O3.js";import{Dt as B,E,Et as g,G as z,Gt as R,I,J,N,Ot as y,P,Qt as m,T,Y,a,b,ct as v,d,f,ft as x,in as S,it as C,j,k,kt as c,ln as D,lt as O,p,pt as A,ut as w,vt as M}from"./SignIn-CzXSQMjN.js";import{a as u,d as _,f as F,i,l,n,o,r,s as V,t as H}from"./options-BdjPVU6D.js";var U=D(S(),1),W={search:`_search_1fctt_1`,list:`_list_1fctt_2`,item:`_item_1fctt_4`,words:`_words_1fctt_7`,facts:`_facts_1fctt_8`,pair:`_pair_1fctt_10`,choices:`_choices_1fctt_11`},G=c(),K=E(`
  mutation ConversationCreate($input: CreateConversationInput!) {
    createConversation(input: $input) { id }
  }
`);function q({legend:e,options:s,chosen:t,onChosen:B}){let E=t??s.map(({id:e})=>e);return G.jsxs(`fieldset`,{className:W.choices,children:[G.jsx(`legend`,{children:e}),s.length===0&&G.jsx(`span`,{className:`muted`,children:`None yet`}),s.map(({id:e,name:s})=>G.jsx(O,{label:s,checked:E.includes(e),onValue:s=>B(s?[...E,e]:E.filter(s=>s!==e))},e))]})}function L({onClose:e}){let{workspaceID:s,viewer:t,paths:B}=b(),E=m(),g=f(_,{workspaceID:s}),z=a(K,{inline:!0}),I=a(F),[J,P]=U.useState(``),[T,Y]=U.useState(``),[S,C]=U.useState(``),[j,k]=U.useState(),[c,D]=U.useState(),[O,p]=U.useState(`CHAT`),[M,i]=U.useState(`ACT_WITH_APPROVAL`);return G.jsxs(v,{wide:!0,title:`New conversation`,submitLabel:`Start`,error:z.error,onSubmit:async function(){if(z.pending||I.pending)return!1;let e=await z.run({input:{workspaceID:s,agentIDs:j,repoIDs:c,mode:O,autonomy:M,title:T.trim()||null,startRef:S.trim()||null}});if(!e)return!1;let g=e.createConversation.id;if(J.trim()!==``){let e=o({text:J});await I.run({input:{conversationID:g,text:J,idempotencyKey:e.key}})||l(V(t.id,g),{text:J,attempt:e})}return await E(B.conversation(g)),!0},onClose:e,children:[G.jsx(w,{label:`First message`,children:e=>G.jsx(u,{...e,placeholder:`What should be done? @ mentions an agent, and / starts a command.`,value:J,onValue:P})}),G.jsx(N,{query:g,children:({workspace:e})=>G.jsxs(G.Fragment,{children:[d(e?.agents).length===0&&G.jsx(y,{tone:`warning`,children:G.jsxs(`p`,{children:[`Nobody can answer until an admin `,G.jsx(R,{to:B.agents,children:`adds an agent`}),`.`]})}),G.jsxs(`div`,{className:W.pair,children:[G.jsx(q,{legend:`Agents`,options:d(e?.agents),chosen:j,onChosen:k}),G.jsx(q,{legend:`Repos`,options:d(e?.repos),chosen:c,onChosen:D})]})]})}),G.jsxs(`div`,{className:W.pair,children:[G.jsx(A,{label:`Mode`,hint:n(r,O),options:r,value:O,onValue:p}),G.jsx(A,{label:`Autonomy`,hint:n(H,M),options:H,value:M,onValue:i}),G.jsx(x,{label:`Title`,placeholder:`Optional`,maxLength:200,value:T,onValue:Y}),G.jsx(x,{label:`Start from`,placeholder:`The default branch`,hint:`A branch, tag or commit.`,value:S,onValue:C})]})]})}var h=E(`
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
`);function X(){let{workspaceID:E,can:y,paths:m}=b(),[a,v]=U.useState(!1),[f,S]=U.useState(``),[c,D]=U.useState(``);U.useEffect(()=>{let e=setTimeout(()=>D(f.trim()),250);return()=>clearTimeout(e)},[f]);let O=p(h,{workspaceID:E,where:c?{or:[{titleContainsFold:c},{hasMessagesWith:[{textContainsFold:c}]}]}:null},({workspace:e})=>e?.conversations,T),A=c?G.jsxs(k,{icon:e,title:`Nothing matches`,children:[`No title or message has “`,c,`”.`]}):G.jsx(k,{icon:s,title:`No conversations yet`,children:`A message wakes an agent, which works in a worktree of its own. Your checkout stays as it is.`});return G.jsxs(J,{children:[G.jsx(Y,{title:`Conversations`,actions:y(`MEMBER`)&&G.jsx(M,{variant:`primary`,icon:t,onClick:()=>v(!0),children:`New conversation`})}),G.jsxs(`div`,{className:`stack`,children:[G.jsx(x,{type:`search`,label:`Search conversations`,hideLabel:!0,placeholder:`Search titles and messages`,maxLength:200,className:W.search,value:f,onValue:S}),G.jsx(N,{query:O,empty:A,children:e=>G.jsx(z,{flush:!0,children:G.jsx(`ul`,{className:W.list,"aria-label":`Conversations`,children:e.map(({id:e,createdAt:s,title:t,mode:E,ticketID:z,pipelineRunID:J,takenOverAt:N,messages:y,runs:T})=>{let[Y]=d(T);return G.jsx(`li`,{children:G.jsxs(R,{to:m.conversation(e),className:W.item,children:[G.jsx(g,{agent:!0,name:Y?.agent.name??`·`}),G.jsxs(`div`,{className:W.words,children:[G.jsx(`p`,{className:`truncate`,children:G.jsx(`strong`,{children:i(t,d(y)[0]?.text)})}),G.jsx(`p`,{className:`truncate small muted`,children:Y?[Y.agent.name,Y.summary?.replace(/```\w*|`|\*\*|^#+ /gm,``).slice(0,300)].filter(Boolean).join(`: `):`No runs yet`})]}),G.jsxs(`div`,{className:W.facts,children:[z?G.jsx(B,{children:`Ticket`}):J&&G.jsx(B,{children:`Pipeline`}),E!==`CHAT`&&G.jsx(B,{children:C(E)}),N&&G.jsx(B,{tone:`warning`,children:`Taken over`}),Y&&G.jsx(P,{run:Y}),G.jsx(`span`,{className:`small muted numeric`,children:G.jsx(I,{time:s})})]})]})},e)})})})}),G.jsx(j,{paged:O})]}),a&&G.jsx(L,{onClose:()=>v(!1)})]})}export{X as default};