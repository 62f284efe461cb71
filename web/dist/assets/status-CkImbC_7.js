import{$ as e,Bt as l,Kt as n,Nt as r,Ut as i,b,f,jt as s,y}from"./SignIn-C8WfNcsf.js";import{t}from"./circle-slash-CNyyfZ6G.js";import{t as u}from"./eye-sczxWDEj.js";var d={name:`ban`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`path`,{d:`M4.929 4.929 19.07 19.071`,key:`196cmz`}]]};d.node;var o=n(d),p={name:`circle-dot`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`1`,key:`41hilf`}],[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}]]};p.node;var m=n(p),h={name:`circle`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}]]};h.node;var g=n(h);b(`
  fragment TicketRow on Ticket {
    id title status createdAt
    assignee { id name }
    parent { id title }
  }
`);var _=b(`
  query TicketRows($workspaceID: ID!, $where: TicketWhereInput!, $first: Int!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      tickets(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        totalCount
        edges { node { ...TicketRow } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);function v(e,l){let{workspaceID:n}=y();return f(_,e&&{workspaceID:n,where:e,first:l},e=>e.workspace?.tickets,[`TICKET_CHANGED`])}var c=r(),a=[`OPEN`,`BLOCKED`,`IN_PROGRESS`,`IN_REVIEW`,`DONE`,`FAILED`,`CANCELLED`],x={OPEN:[`neutral`,g],BLOCKED:[`warning`,o],IN_PROGRESS:[`info`,m],IN_REVIEW:[`accent`,u],DONE:[`success`,i],FAILED:[`danger`,l],CANCELLED:[`neutral`,t]};function S({status:l}){let[n,r]=x[l];return c.jsx(s,{tone:n,icon:r,children:e(l)})}var C={OPEN:`Reopens it, and wakes nobody. Assign it to set an agent to work.`,IN_REVIEW:`A run stores its result, and leaves completing it to a person.`,DONE:`Ends it and stops its runs. The tickets that it blocks can start.`,FAILED:`Ends it and stops its runs. It still blocks others.`,CANCELLED:`Ends it and the open tickets below it, and stops their runs. It still blocks others.`};function w(e){let l=e===`BLOCKED`||e===`IN_PROGRESS`;return a.filter(n=>n in C&&n!==e&&!(l&&n===`OPEN`))}export{v as i,C as n,w as r,S as t};