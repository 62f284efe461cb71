import{E as e,b as t,d,f,in as i,it as a,kt as o,ln as s}from"./SignIn-CzXSQMjN.js";var c=s(i(),1),l={composer:`_composer_15arh_1`,form:`_form_15arh_2`,box:`_box_15arh_4`,tools:`_tools_15arh_7`,mode:`_mode_15arh_8`,notice:`_notice_15arh_10`,suggestions:`_suggestions_15arh_11`},u=e(`
  query ConversationState($id: ID!) {
    conversation(id: $id) {
      id
      workspaceID
      createdAt
      title
      mode
      autonomy
      startRef
      ticketID
      pipelineRunID
      lastSeq
      prunedSeq
      takenOverAt
      takenOverBy { id name }
      worktreesReclaimedAt
      todos { text done }
      space { id agents { id name } }
      worktrees { id path branch repo { id name } }
      lastReply: messages(last: 1, where: { agentIDNotNil: true }) { edges { node { id agent { id name status } } } }
      lastRun: runs(last: 1, where: { spawnedByIDIsNil: true }) { edges { node { id } } }
      active: runs(first: 20, where: { statusIn: [PENDING, RUNNING], spawnedByIDIsNil: true }) {
        totalCount
        edges {
          node {
            id
            status
            liveness
            endReason
            errorFamily
            paused
            waitingFor
            adapter
            mode
            startedAt
            goalID
            agent { id name }
            totalUsage { costMicros priced }
            questions(first: 5, where: { status: PENDING }) { edges { node { ...QuestionCard } } }
          }
        }
      }
      goals(last: 20) {
        edges { node { id kind text status reason budgetCents tokenCap everySeconds agent { id name } usage { costMicros priced } } }
      }
    }
  }
`),n=e(`
  mutation ConversationSend($input: SendMessageInput!) {
    sendMessage(input: $input) { notice }
  }
`),r=e(`
  mutation ConversationUpdateSpace($id: ID!, $input: UpdateSpaceInput!) {
    updateSpace(id: $id, input: $input) { id }
  }
`),p=e(`
  query ConversationRoster($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name role } } }
      repos(first: 100) { edges { node { id name } } }
      skills(first: 500) { edges { node { id name description } } }
    }
  }
`);function m(e,t){return`rouse.draft.${e}.${t}`}function h(e){try{let t=JSON.parse(localStorage.getItem(e)??`null`);return typeof t?.text==`string`?t:{text:``}}catch{return{text:``}}}function g(e,t){try{t.text===``?localStorage.removeItem(e):localStorage.setItem(e,JSON.stringify(t))}catch{}}function _({text:e,attempt:t}){return t?.text===e?t:{text:e,key:crypto.getRandomValues(new Uint32Array(4)).join(`-`)}}var v=[{value:`/todo`,detail:`Show or edit the to-do list: TEXT, done N, remove N, clear`},{value:`/compact`,detail:`Fold older messages into a summary`},{value:`/plan`,detail:`Switch to Plan mode, and plan this task`},{value:`/goal`,detail:`Work until the goal is met. Takes --budget 20`},{value:`/loop`,detail:`Repeat until stopped. Takes --every 30m and --budget 20`}],y=o();function b({value:e,onValue:i,...o}){let{workspaceID:s}=t(),u=f(p,{workspaceID:s}).data?.workspace,n=c.useId(),r=c.useRef(null),m=c.useRef(void 0),[h,g]=c.useState(),[_,b]=c.useState(0),x=d(u?.agents).map(({name:e,role:t})=>({value:`@${e}`,detail:t===`QA`?t:a(t)})),S=d(u?.skills).map(({name:e,description:t})=>({value:`/skill:${e}`,detail:t})),C=h===void 0||h>e.length?void 0:function(e,t,d,f){let i=e.slice(0,t),a=/^\s*(?:@\S+\s+)*(\/\S*)$/.exec(i.length<1e3?i:``)?.[1],o=a??/(?<![\p{L}\p{N}@/`])@(?:[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]{0,63})?$/u.exec(i.slice(-70))?.[0];if(o===void 0||o.endsWith(` `))return;let s=function(e,t){let d=({value:e})=>e.toLowerCase().indexOf(t.slice(1).toLowerCase(),1);return[...e.filter(e=>d(e)===1),...e.filter(e=>d(e)>1)].slice(0,50)}(a?f:d,o).filter(({value:e})=>!o.includes(` `)||e.toLowerCase().startsWith(o.toLowerCase()));return s.length>0?{start:t-o.length,suggestions:s}:void 0}(e,h,x,[...v,...S]),w=C?.suggestions??[],T=Math.min(_,w.length-1);c.useLayoutEffect(()=>{let e=r.current;e&&(e.style.height=`auto`,e.scrollHeight>0&&(e.style.height=`${e.scrollHeight+e.offsetHeight-e.clientHeight}px`),m.current!==void 0&&e.setSelectionRange(m.current,m.current),m.current=void 0)},[e]);function E(t){let d=w[t];if(!C||!d||h===void 0)return;let f=function(e,t,d,f){return{text:`${e.slice(0,d)}${f} ${e.slice(t).replace(/^[\p{L}\p{N}_-]* ?/u,``)}`,caret:d+f.length+1}}(e,h,C.start,d.value);m.current=f.caret,g(void 0),i(f.text)}return y.jsxs(`div`,{className:l.box,children:[y.jsx(`textarea`,{ref:r,rows:1,role:`combobox`,"aria-autocomplete":`list`,"aria-expanded":C!==void 0,"aria-controls":C&&n,"aria-activedescendant":C&&`${n}-${T}`,value:e,onChange:({target:e})=>{i(e.value),g(e.selectionStart),b(0)},onSelect:({currentTarget:e})=>g(t=>t===e.selectionStart?t:void 0),onBlur:()=>g(void 0),onKeyDown:function(e){if(e.nativeEvent.isComposing||e.shiftKey)return;let{key:t}=e;if(C&&(t===`ArrowDown`||t===`ArrowUp`)){let e=(T+(t===`ArrowDown`?1:-1)+w.length)%w.length;b(e),document.getElementById(`${n}-${e}`)?.scrollIntoView({block:`nearest`})}else if(C&&(t===`Enter`||t===`Tab`))E(T);else if(C&&t===`Escape`)g(void 0);else if(t===`Enter`&&(e.ctrlKey||e.metaKey||!matchMedia(`(pointer: coarse)`).matches))e.currentTarget.form?.requestSubmit();else return;e.preventDefault()},...o}),C&&y.jsx(`ul`,{id:n,role:`listbox`,"aria-label":`Suggestions`,className:l.suggestions,onMouseDown:e=>e.preventDefault(),children:w.map(({value:e,detail:t},d)=>y.jsxs(`li`,{id:`${n}-${d}`,role:`option`,"aria-selected":d===T,onClick:()=>E(d),children:[y.jsx(`strong`,{children:e}),` `,y.jsx(`span`,{className:`truncate small muted`,children:t})]},e))})]})}var x=[{value:`CHAT`,label:`Chat`,hint:`Agents can change files and run commands.`},{value:`PLAN`,label:`Plan`,hint:`Agents only read, and submit a plan for you to approve.`},{value:`REVIEW`,label:`Review`,hint:`Agents only read, and record findings and a verdict.`},{value:`ORCHESTRATE`,label:`Orchestrate`,hint:`Agents only read, and propose roles, tickets and a budget.`}],S=[{value:`PROPOSE_ONLY`,label:`Propose only`,hint:`Whatever would change something is denied.`},{value:`ACT_WITH_APPROVAL`,label:`Act with approval`,hint:`You are asked where a rule says so, as before a push.`},{value:`ACT_FREELY`,label:`Act freely`,hint:`Nobody is asked. Rules that deny still hold.`}];function C(e,t){return e.find(e=>e.value===t)?.hint}function w(e,t){if(e)return e;let d=Array.from(t?.trim().split(`
`,1)[0]?.slice(0,400)??`New conversation`);return d.length>100?`${d.slice(0,99).join(``)}…`:d.join(``)}export{b as a,h as c,p as d,n as f,w as i,g as l,l as m,C as n,_ as o,r as p,x as r,m as s,S as t,u};