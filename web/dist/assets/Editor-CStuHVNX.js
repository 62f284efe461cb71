import{Mt as e,Nt as t,Pt as p,St as r,b,d,ln as o,mn as m,ot as c,pt as l,rn as u,x,y}from"./SignIn-C8WfNcsf.js";import{n}from"./choices-dwWSvP7F.js";import{s}from"./PipelineRuns-UGzc8fhb.js";var h=m(o(),1),g=`pipeline.yaml`;function _(e=`coder`){return`name: change
description: Makes a change, and asks a person to accept it.
steps:
  write:
    agent: ${JSON.stringify(e)}
    prompt: Do the task that your inputs describe.
    inputs:
      task: input.?task.orValue("Improve the README.")
  history:
    needs: write
    script: git log --oneline -5
  accept:
    needs: history
    approval: Accept this change?
`}var v=t(),f=b(`
  query PipelineNamed($workspaceID: ID!, $name: String!) {
    workspace(id: $workspaceID) { id pipelines(first: 1, where: { name: $name }) { totalCount } }
  }
`),i=b(`
  mutation PipelineApply($workspaceID: ID!, $yaml: String!, $fileName: String!) {
    applyPipeline(workspaceID: $workspaceID, yaml: $yaml, fileName: $fileName) { id }
  }
`);function a({pipeline:t,onClose:b}){let{workspaceID:o,paths:m}=y(),a=u(),S=h.useRef(null),C=n(),[w,T]=h.useState(t?.yaml),[E,D]=h.useState(),O=w??_(C?.[0]?.name),k=O.split(`
`),A=x(function(e){return/^name: +(["']?)(.+?)\1(?: +#.*)? *$/m.exec(e)?.[2]}(O)??``),j=A!==``&&A!==t?.name,M=d(f,j?{workspaceID:o,name:A}:null).data?.workspace?.pipelines.totalCount,N=l(i,{inline:!0,success:`The pipeline is saved.`}),P=N.error&&function(e){let[,t,p]=/^pipeline\.yaml:(\d+):\s*(.*)$/s.exec(e)??[];return p===void 0?{text:e}:{line:Number(t),text:p}}(N.error.message),F=O===E?P?.line:void 0;return v.jsxs(c,{wide:!0,title:t?`Edit ${t.name}`:`New pipeline`,submitLabel:M?`Replace`:`Save`,onSubmit:async function(){D(O);let e=await N.run({workspaceID:o,yaml:O,fileName:g});return e&&e.applyPipeline.id!==t?.id&&await a(m.pipeline(e.applyPipeline.id)),e},onClose:b,children:[v.jsxs(`div`,{className:s.editor,children:[v.jsx(`div`,{"aria-hidden":!0,className:s.gutter,children:k.map((e,t)=>v.jsx(`div`,{className:p(t+1===F&&s.wrong),children:t+1},t))}),v.jsx(`textarea`,{ref:S,"aria-label":`Definition, as YAML`,"aria-invalid":F!==void 0,required:!0,wrap:`off`,spellCheck:!1,autoCapitalize:`off`,rows:Math.max(14,k.length+1),value:O,onChange:e=>T(e.target.value)})]}),v.jsxs(`p`,{className:`small muted`,children:[`A step has `,v.jsx(`code`,{children:`agent`}),` and `,v.jsx(`code`,{children:`prompt`}),`, or `,v.jsx(`code`,{children:`script`}),`, or `,v.jsx(`code`,{children:`approval`}),`, and may have `,v.jsx(`code`,{children:`needs`}),`, `,v.jsx(`code`,{children:`if`}),`, `,v.jsx(`code`,{children:`inputs`}),` and `,v.jsx(`code`,{children:`retries`}),`. Each of `,v.jsx(`code`,{children:`triggers`}),` is a `,v.jsx(`code`,{children:`cron`}),`, a `,v.jsx(`code`,{children:`webhook`}),` or an `,v.jsx(`code`,{children:`event`}),`, and its runs act for you.`]}),!!M&&v.jsxs(e,{tone:`warning`,children:[`There is a pipeline named “`,A,`” already. This replaces its definition.`]}),t&&M===0&&v.jsxs(e,{children:[`A new name makes a new pipeline, and “`,t.name,`” stays as it is.`]}),P&&v.jsxs(e,{tone:`danger`,action:F&&v.jsx(r,{small:!0,onClick:()=>function(e){let t=k.slice(0,e-1).reduce((e,t)=>e+t.length+1,0);S.current?.focus(),S.current?.setSelectionRange(t,t+(k[e-1]?.length??0)),S.current?.previousElementSibling?.children[e-1]?.scrollIntoView({block:`nearest`})}(F),children:`Go to line`}),children:[P.line&&v.jsxs(`strong`,{children:[`Line `,P.line,`: `]}),P.text,F&&v.jsx(`pre`,{className:s.excerpt,children:k[F-1]})]})]})}export{a as t};