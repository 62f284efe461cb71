import{$ as e,Nt as t,b,d,ln as i,mn as a,u,y}from"./SignIn-C8WfNcsf.js";var c=a(i(),1),l={composer:`_composer_15arh_1`,form:`_form_15arh_2`,box:`_box_15arh_4`,tools:`_tools_15arh_7`,mode:`_mode_15arh_8`,notice:`_notice_15arh_10`,suggestions:`_suggestions_15arh_11`},o=b(`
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
`),r=b(`
  mutation ConversationSend($input: SendMessageInput!) {
    sendMessage(input: $input) { notice }
  }
`),f=b(`
  mutation ConversationUpdateSpace($id: ID!, $input: UpdateSpaceInput!) {
    updateSpace(id: $id, input: $input) { id }
  }
`),p=b(`
  query ConversationRoster($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name role } } }
      repos(first: 100) { edges { node { id name } } }
      skills(first: 500) { edges { node { id name description } } }
    }
  }
`);function m(e,t){return`rouse.draft.${e}.${t}`}function h(e){try{let t=JSON.parse(localStorage.getItem(e)??`null`);return typeof t?.text==`string`?t:{text:``}}catch{return{text:``}}}function g(e,t){try{t.text===``?localStorage.removeItem(e):localStorage.setItem(e,JSON.stringify(t))}catch{}}function _({text:e,attempt:t}){return t?.text===e?t:{text:e,key:crypto.getRandomValues(new Uint32Array(4)).join(`-`)}}var v=[{value:`/todo`,detail:`Show or edit the to-do list: TEXT, done N, remove N, clear`},{value:`/compact`,detail:`Fold older messages into a summary`},{value:`/plan`,detail:`Switch to Plan mode, and plan this task`},{value:`/goal`,detail:`Work until the goal is met. Takes --budget 20`},{value:`/loop`,detail:`Repeat until stopped. Takes --every 30m and --budget 20`}],s=t();function n({value:t,onValue:b,...i}){let{workspaceID:a}=y(),o=d(p,{workspaceID:a}).data?.workspace,r=c.useId(),f=c.useRef(null),m=c.useRef(void 0),[h,g]=c.useState(),[_,n]=c.useState(0),x=u(o?.agents).map(({name:t,role:b})=>({value:`@${t}`,detail:b===`QA`?b:e(b)})),S=u(o?.skills).map(({name:e,description:t})=>({value:`/skill:${e}`,detail:t})),C=h===void 0||h>t.length?void 0:function(e,t,b,d){let i=e.slice(0,t),a=/^\s*(?:@\S+\s+)*(\/\S*)$/.exec(i.length<1e3?i:``)?.[1],u=a??/(?<![\p{L}\p{N}@/`])@(?:[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]{0,63})?$/u.exec(i.slice(-70))?.[0];if(u===void 0||u.endsWith(` `))return;let y=function(e,t){let b=({value:e})=>e.toLowerCase().indexOf(t.slice(1).toLowerCase(),1);return[...e.filter(e=>b(e)===1),...e.filter(e=>b(e)>1)].slice(0,50)}(a?d:b,u).filter(({value:e})=>!u.includes(` `)||e.toLowerCase().startsWith(u.toLowerCase()));return y.length>0?{start:t-u.length,suggestions:y}:void 0}(t,h,x,[...v,...S]),w=C?.suggestions??[],T=Math.min(_,w.length-1);c.useLayoutEffect(()=>{let e=f.current;e&&(e.style.height=`auto`,e.scrollHeight>0&&(e.style.height=`${e.scrollHeight+e.offsetHeight-e.clientHeight}px`),m.current!==void 0&&e.setSelectionRange(m.current,m.current),m.current=void 0)},[t]);function E(e){let d=w[e];if(!C||!d||h===void 0)return;let i=function(e,t,b,d){return{text:`${e.slice(0,b)}${d} ${e.slice(t).replace(/^[\p{L}\p{N}_-]* ?/u,``)}`,caret:b+d.length+1}}(t,h,C.start,d.value);m.current=i.caret,g(void 0),b(i.text)}return s.jsxs(`div`,{className:l.box,children:[s.jsx(`textarea`,{ref:f,rows:1,role:`combobox`,"aria-autocomplete":`list`,"aria-expanded":C!==void 0,"aria-controls":C&&r,"aria-activedescendant":C&&`${r}-${T}`,value:t,onChange:({target:e})=>{b(e.value),g(e.selectionStart),n(0)},onSelect:({currentTarget:e})=>g(t=>t===e.selectionStart?t:void 0),onBlur:()=>g(void 0),onKeyDown:function(e){if(e.nativeEvent.isComposing||e.shiftKey)return;let{key:t}=e;if(C&&(t===`ArrowDown`||t===`ArrowUp`)){let e=(T+(t===`ArrowDown`?1:-1)+w.length)%w.length;n(e),document.getElementById(`${r}-${e}`)?.scrollIntoView({block:`nearest`})}else if(C&&(t===`Enter`||t===`Tab`))E(T);else if(C&&t===`Escape`)g(void 0);else if(t===`Enter`&&(e.ctrlKey||e.metaKey||!matchMedia(`(pointer: coarse)`).matches))e.currentTarget.form?.requestSubmit();else return;e.preventDefault()},...i}),C&&s.jsx(`ul`,{id:r,role:`listbox`,"aria-label":`Suggestions`,className:l.suggestions,onMouseDown:e=>e.preventDefault(),children:w.map(({value:e,detail:t},b)=>s.jsxs(`li`,{id:`${r}-${b}`,role:`option`,"aria-selected":b===T,onClick:()=>E(b),children:[s.jsx(`strong`,{children:e}),` `,s.jsx(`span`,{className:`truncate small muted`,children:t})]},e))})]})}export{g as a,r as c,h as i,f as l,_ as n,o,m as r,p as s,n as t,l as u};