import{At as e,E,Ot as m,Qt as r,a,b,ct as o,f,in as c,kt as l,ln as u,vt as d}from"./SignIn-CzXSQMjN.js";import{n}from"./choices-BdviZSNR.js";import{t}from"./useSettled-AoP5Ydzr.js";import{s}from"./PipelineRuns-mwqOD78P.js";var h=u(c(),1),g=`pipeline.yaml`;function _(e=`coder`){return`name: change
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
`}var v=l(),y=E(`
  query PipelineNamed($workspaceID: ID!, $name: String!) {
    workspace(id: $workspaceID) { id pipelines(first: 1, where: { name: $name }) { totalCount } }
  }
`),i=E(`
  mutation PipelineApply($workspaceID: ID!, $yaml: String!, $fileName: String!) {
    applyPipeline(workspaceID: $workspaceID, yaml: $yaml, fileName: $fileName) { id }
  }
`);function x({pipeline:E,onClose:c}){let{workspaceID:l,paths:u}=b(),x=r(),S=h.useRef(null),C=n(),[w,T]=h.useState(E?.yaml),[p,D]=h.useState(),O=w??_(C?.[0]?.name),k=O.split(`
`),A=t(function(e){return/^name: +(["']?)(.+?)\1(?: +#.*)? *$/m.exec(e)?.[2]}(O)??``),j=A!==``&&A!==E?.name,M=f(y,j?{workspaceID:l,name:A}:null).data?.workspace?.pipelines.totalCount,N=a(i,{inline:!0,success:`The pipeline is saved.`}),P=N.error&&function(e){let[,E,m]=/^pipeline\.yaml:(\d+):\s*(.*)$/s.exec(e)??[];return m===void 0?{text:e}:{line:Number(E),text:m}}(N.error.message),F=O===p?P?.line:void 0;return v.jsxs(o,{wide:!0,title:E?`Edit ${E.name}`:`New pipeline`,submitLabel:M?`Replace`:`Save`,onSubmit:async function(){D(O);let e=await N.run({workspaceID:l,yaml:O,fileName:g});return e&&e.applyPipeline.id!==E?.id&&await x(u.pipeline(e.applyPipeline.id)),e},onClose:c,children:[v.jsxs(`div`,{className:s.editor,children:[v.jsx(`div`,{"aria-hidden":!0,className:s.gutter,children:k.map((E,m)=>v.jsx(`div`,{className:e(m+1===F&&s.wrong),children:m+1},m))}),v.jsx(`textarea`,{ref:S,"aria-label":`Definition, as YAML`,"aria-invalid":F!==void 0,required:!0,wrap:`off`,spellCheck:!1,autoCapitalize:`off`,rows:Math.max(14,k.length+1),value:O,onChange:e=>T(e.target.value)})]}),v.jsxs(`p`,{className:`small muted`,children:[`A step has `,v.jsx(`code`,{children:`agent`}),` and `,v.jsx(`code`,{children:`prompt`}),`, or `,v.jsx(`code`,{children:`script`}),`, or `,v.jsx(`code`,{children:`approval`}),`, and may have `,v.jsx(`code`,{children:`needs`}),`, `,v.jsx(`code`,{children:`if`}),`, `,v.jsx(`code`,{children:`inputs`}),` and `,v.jsx(`code`,{children:`retries`}),`. Each of `,v.jsx(`code`,{children:`triggers`}),` is a `,v.jsx(`code`,{children:`cron`}),`, a `,v.jsx(`code`,{children:`webhook`}),` or an `,v.jsx(`code`,{children:`event`}),`, and its runs act for you.`]}),!!M&&v.jsxs(m,{tone:`warning`,children:[`There is a pipeline named “`,A,`” already. This replaces its definition.`]}),E&&M===0&&v.jsxs(m,{children:[`A new name makes a new pipeline, and “`,E.name,`” stays as it is.`]}),P&&v.jsxs(m,{tone:`danger`,action:F&&v.jsx(d,{small:!0,onClick:()=>function(e){let E=k.slice(0,e-1).reduce((e,E)=>e+E.length+1,0);S.current?.focus(),S.current?.setSelectionRange(E,E+(k[e-1]?.length??0)),S.current?.previousElementSibling?.children[e-1]?.scrollIntoView({block:`nearest`})}(F),children:`Go to line`}),children:[P.line&&v.jsxs(`strong`,{children:[`Line `,P.line,`: `]}),P.text,F&&v.jsx(`pre`,{className:s.excerpt,children:k[F-1]})]})]})}export{x as t};