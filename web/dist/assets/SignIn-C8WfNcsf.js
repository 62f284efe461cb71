const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/highlight-Dv2l7TRp.js","assets/lib-B9rY7t3X.js"])))=>i.map(i=>d[i]);
var o=Object.create,s=Object.defineProperty,c=Object.getOwnPropertyDescriptor,u=Object.getOwnPropertyNames,i=Object.getPrototypeOf,a=Object.prototype.hasOwnProperty,e=(e,t,n)=>()=>{if(n)throw n[0];try{return e&&(t=e(e=0)),t}catch(e){throw n=[e],e}},t=(e,t)=>()=>(t||(e((t={exports:{}}).exports,t,t.exports),e=null),t.exports),n=(e,t)=>{let n=Object.setPrototypeOf({},null);for(var r in e)s(n,r,{get:e[r],enumerable:!0});return t&1||s(n,Symbol.toStringTag,{value:`Module`}),t&2?n:Object.preventExtensions(n)},l=(e,t,n,r)=>{if(t&&typeof t==`object`||typeof t==`function`)for(let i of u(t))!a.call(e,i)&&i!==n&&(r=c(t,i),s(e,i,{get:r&&r.get&&!r.configurable?r.get:()=>t[i],enumerable:!r||r.enumerable}));return e},r=(e,t,n)=>(n=e==null?{}:o(i(e)),l(t||!e||!e.__esModule||!a.call(e,`default`)?s(n,`default`,{value:e,enumerable:!0}):n,e)),d=(()=>{var e=new WeakMap;return t=>{var n=e.get(t);return n||(n=a.call(t,`module.exports`)?t[`module.exports`]:l(s({},`__esModule`,{value:!0}),t),e.set(t,n),n)}})(),f=t((e=>{var t=Symbol.for(`react.transitional.element`),n=Symbol.for(`react.portal`),r=Symbol.for(`react.fragment`),i=Symbol.for(`react.strict_mode`),a=Symbol.for(`react.profiler`),o=Symbol.for(`react.consumer`),s=Symbol.for(`react.context`),c=Symbol.for(`react.forward_ref`),l=Symbol.for(`react.suspense`),u=Symbol.for(`react.memo`),d=Symbol.for(`react.lazy`),f=Symbol.for(`react.activity`),p=Symbol.for(`react.view_transition`),m=Symbol.iterator,h={isMounted:function(){return!1},enqueueForceUpdate:function(){},enqueueReplaceState:function(){},enqueueSetState:function(){}},g=Object.assign,_={};function v(e,t,n){this.props=e,this.context=t,this.refs=_,this.updater=n||h}function y(){}v.prototype.isReactComponent={},v.prototype.setState=function(e,t){if(typeof e!=`object`&&typeof e!=`function`&&e!=null)throw Error(`takes an object of state variables to update or a function which returns an object of state variables.`);this.updater.enqueueSetState(this,e,t,`setState`)},v.prototype.forceUpdate=function(e){this.updater.enqueueForceUpdate(this,e,`forceUpdate`)},y.prototype=v.prototype;function b(e,t,n){this.props=e,this.context=t,this.refs=_,this.updater=n||h}var x=b.prototype=new y;x.constructor=b,g(x,v.prototype),x.isPureReactComponent=!0;var S=Array.isArray;function C(){}var w={H:null,A:null,T:null,S:null},T=Object.prototype.hasOwnProperty;function E(e,n,r){var i=r.ref;return{$$typeof:t,type:e,key:n,ref:i===void 0?null:i,props:r}}function ee(e){return typeof e==`object`&&!!e&&e.$$typeof===t}var D=/\/+/g;function O(e,t){return typeof e==`object`&&e&&e.key!=null?function(e){var t={"=":`=0`,":":`=2`};return`$`+e.replace(/[=:]/g,function(e){return t[e]})}(``+e.key):t.toString(36)}function te(e,r,i,a,o){var s=typeof e;(s===`undefined`||s===`boolean`)&&(e=null);var c=!1;if(e===null)c=!0;else switch(s){case`bigint`:case`string`:case`number`:c=!0;break;case`object`:switch(e.$$typeof){case t:case n:c=!0;break;case d:return c=e._init,te(c(e._payload),r,i,a,o)}}if(c)return o=o(e),c=a===``?`.`+O(e,0):a,S(o)?(i=``,c!=null&&(i=c.replace(D,`$&/`)+`/`),te(o,r,i,``,function(e){return e})):o!=null&&(ee(o)&&(o=function(e,t){return E(e.type,t,e.props)}(o,i+(o.key==null||e&&e.key===o.key?``:(``+o.key).replace(D,`$&/`)+`/`)+c)),r.push(o)),1;c=0;var l=a===``?`.`:a+`:`;if(S(e))for(var u=0;u<e.length;u++)a=e[u],s=l+O(a,u),c+=te(a,r,i,s,o);else if(typeof(u=function(e){return typeof e!=`object`||!e?null:typeof(e=m&&e[m]||e[`@@iterator`])==`function`?e:null}(e))==`function`)for(e=u.call(e),u=0;!(a=e.next()).done;)a=a.value,s=l+O(a,u++),c+=te(a,r,i,s,o);else if(s===`object`){if(typeof e.then==`function`)return te(function(e){switch(e.status){case`fulfilled`:return e.value;case`rejected`:throw e.reason;default:switch(typeof e.status==`string`?e.then(C,C):(e.status=`pending`,e.then(function(t){e.status===`pending`&&(e.status=`fulfilled`,e.value=t)},function(t){e.status===`pending`&&(e.status=`rejected`,e.reason=t)})),e.status){case`fulfilled`:return e.value;case`rejected`:throw e.reason}}throw e}(e),r,i,a,o);throw r=String(e),Error(`Objects are not valid as a React child (found: `+(r===`[object Object]`?`object with keys {`+Object.keys(e).join(`, `)+`}`:r)+`). If you meant to render a collection of children, use an array instead.`)}return c}function k(e,t,n){if(e==null)return e;var r=[],i=0;return te(e,r,``,``,function(e){return t.call(n,e,i++)}),r}function A(e){if(e._status===-1){var t=(0,e._result)();t.then(function(n){(e._status===0||e._status===-1)&&(e._status=1,e._result=n,t.status===void 0&&(t.status=`fulfilled`,t.value=n))},function(n){(e._status===0||e._status===-1)&&(e._status=2,e._result=n,t.status===void 0&&(t.status=`rejected`,t.reason=n))}),e._status===-1&&(e._status=0,e._result=t)}if(e._status===1)return e._result.default;throw e._result}var j=typeof reportError==`function`?reportError:function(e){if(typeof window==`object`&&typeof window.ErrorEvent==`function`){var t=new window.ErrorEvent(`error`,{bubbles:!0,cancelable:!0,message:typeof e==`object`&&e&&typeof e.message==`string`?String(e.message):String(e),error:e});if(!window.dispatchEvent(t))return}else if(typeof process==`object`&&typeof process.emit==`function`){process.emit(`uncaughtException`,e);return}console.error(e)};function ne(e){var t=w.T,n={};n.types=t===null?null:t.types,w.T=n;try{var r=e(),i=w.S;i!==null&&i(n,r),typeof r==`object`&&r&&typeof r.then==`function`&&r.then(C,j)}catch(e){j(e)}finally{t!==null&&n.types!==null&&(t.types=n.types),w.T=t}}function re(e){var t=w.T;if(t!==null){var n=t.types;n===null?t.types=[e]:n.indexOf(e)===-1&&n.push(e)}else ne(re.bind(null,e))}var ie={map:k,forEach:function(e,t,n){k(e,function(){t.apply(this,arguments)},n)},count:function(e){var t=0;return k(e,function(){t++}),t},toArray:function(e){return k(e,function(e){return e})||[]},only:function(e){if(!ee(e))throw Error(`React.Children.only expected to receive a single React element child.`);return e}};e.Activity=f,e.Children=ie,e.Component=v,e.Fragment=r,e.Profiler=a,e.PureComponent=b,e.StrictMode=i,e.Suspense=l,e.ViewTransition=p,e.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE=w,e.__COMPILER_RUNTIME={__proto__:null,c:function(e){return w.H.useMemoCache(e)}},e.addTransitionType=re,e.cache=function(e){return function(){return e.apply(null,arguments)}},e.cacheSignal=function(){return null},e.cloneElement=function(e,t,n){if(e==null)throw Error(`The argument must be a React element, but you passed `+e+`.`);var r=g({},e.props),i=e.key;if(t!=null)for(a in t.key!==void 0&&(i=``+t.key),t)!T.call(t,a)||a===`key`||a===`__self`||a===`__source`||a===`ref`&&t.ref===void 0||(r[a]=t[a]);var a=arguments.length-2;if(a===1)r.children=n;else if(1<a){for(var o=Array(a),s=0;s<a;s++)o[s]=arguments[s+2];r.children=o}return E(e.type,i,r)},e.createContext=function(e){return e={$$typeof:s,_currentValue:e,_currentValue2:e,_threadCount:0,Provider:null,Consumer:null},e.Provider=e,e.Consumer={$$typeof:o,_context:e},e},e.createElement=function(e,t,n){var r,i={},a=null;if(t!=null)for(r in t.key!==void 0&&(a=``+t.key),t)T.call(t,r)&&r!==`key`&&r!==`__self`&&r!==`__source`&&(i[r]=t[r]);var o=arguments.length-2;if(o===1)i.children=n;else if(1<o){for(var s=Array(o),c=0;c<o;c++)s[c]=arguments[c+2];i.children=s}if(e&&e.defaultProps)for(r in o=e.defaultProps)i[r]===void 0&&(i[r]=o[r]);return E(e,a,i)},e.createRef=function(){return{current:null}},e.forwardRef=function(e){return{$$typeof:c,render:e}},e.isValidElement=ee,e.lazy=function(e){return{$$typeof:d,_payload:{_status:-1,_result:e},_init:A}},e.memo=function(e,t){return{$$typeof:u,type:e,compare:t===void 0?null:t}},e.startTransition=ne,e.unstable_useCacheRefresh=function(){return w.H.useCacheRefresh()},e.use=function(e){return w.H.use(e)},e.useActionState=function(e,t,n){return w.H.useActionState(e,t,n)},e.useCallback=function(e,t){return w.H.useCallback(e,t)},e.useContext=function(e){return w.H.useContext(e)},e.useDebugValue=function(){},e.useDeferredValue=function(e,t){return w.H.useDeferredValue(e,t)},e.useEffect=function(e,t){return w.H.useEffect(e,t)},e.useEffectEvent=function(e){return w.H.useEffectEvent(e)},e.useId=function(){return w.H.useId()},e.useImperativeHandle=function(e,t,n){return w.H.useImperativeHandle(e,t,n)},e.useInsertionEffect=function(e,t){return w.H.useInsertionEffect(e,t)},e.useLayoutEffect=function(e,t){return w.H.useLayoutEffect(e,t)},e.useMemo=function(e,t){return w.H.useMemo(e,t)},e.useOptimistic=function(e,t){return w.H.useOptimistic(e,t)},e.useReducer=function(e,t,n){return w.H.useReducer(e,t,n)},e.useRef=function(e){return w.H.useRef(e)},e.useState=function(e){return w.H.useState(e)},e.useSyncExternalStore=function(e,t,n){return w.H.useSyncExternalStore(e,t,n)},e.useTransition=function(){return w.H.useTransition()},e.version=`19.3.1`})),p=t(((e,t)=>{t.exports=f()})),m=t((e=>{function t(e,t){var n=e.length;for(e.push(t);0<n;){var r=n-1>>>1,a=e[r];if(0<i(a,t))e[r]=t,e[n]=a,n=r;else break}}function n(e){return e.length===0?null:e[0]}function r(e){if(e.length===0)return null;var t=e[0],n=e.pop();if(n!==t){e[0]=n;for(var r=0,a=e.length,o=a>>>1;r<o;){var s=2*(r+1)-1,c=e[s],l=s+1,u=e[l];if(0>i(c,n))l<a&&0>i(u,c)?(e[r]=u,e[l]=n,r=l):(e[r]=c,e[s]=n,r=s);else if(l<a&&0>i(u,n))e[r]=u,e[l]=n,r=l;else break}}return t}function i(e,t){var n=e.sortIndex-t.sortIndex;return n===0?e.id-t.id:n}if(e.unstable_now=void 0,typeof performance==`object`&&typeof performance.now==`function`){var a=performance;e.unstable_now=function(){return a.now()}}else{var o=Date,s=o.now();e.unstable_now=function(){return o.now()-s}}var c=[],l=[],u=1,d=null,f=3,p=!1,m=!1,h=!1,g=!1,_=typeof setTimeout==`function`?setTimeout:null,v=typeof clearTimeout==`function`?clearTimeout:null,y=typeof setImmediate<`u`?setImmediate:null;function b(e){for(var i=n(l);i!==null;){if(i.callback===null)r(l);else if(i.startTime<=e)r(l),i.sortIndex=i.expirationTime,t(c,i);else break;i=n(l)}}function x(e){if(h=!1,b(e),!m){if(n(c)!==null)m=!0,S||(S=!0,D());else{var t=n(l);t!==null&&k(x,t.startTime-e)}}}var S=!1,C=-1,w=5,T=-1;function E(){return g?!0:!(e.unstable_now()-T<w)}function ee(){if(g=!1,S){var t=e.unstable_now();T=t;var i=!0;try{e:{m=!1,h&&(h=!1,v(C),C=-1),p=!0;var a=f;try{t:{for(b(t),d=n(c);d!==null&&!(d.expirationTime>t&&E());){var o=d.callback;if(typeof o==`function`){d.callback=null,f=d.priorityLevel;var s=o(d.expirationTime<=t);if(t=e.unstable_now(),typeof s==`function`){d.callback=s,b(t),i=!0;break t}d===n(c)&&r(c),b(t)}else r(c);d=n(c)}if(d!==null)i=!0;else{var u=n(l);u!==null&&k(x,u.startTime-t),i=!1}}break e}finally{d=null,f=a,p=!1}i=void 0}}finally{i?D():S=!1}}}var D;if(typeof y==`function`)D=function(){y(ee)};else if(typeof MessageChannel<`u`){var O=new MessageChannel,te=O.port2;O.port1.onmessage=ee,D=function(){te.postMessage(null)}}else D=function(){_(ee,0)};function k(t,n){C=_(function(){t(e.unstable_now())},n)}e.unstable_IdlePriority=5,e.unstable_ImmediatePriority=1,e.unstable_LowPriority=4,e.unstable_NormalPriority=3,e.unstable_Profiling=null,e.unstable_UserBlockingPriority=2,e.unstable_cancelCallback=function(e){e.callback=null},e.unstable_forceFrameRate=function(e){0>e||125<e?console.error(`forceFrameRate takes a positive int between 0 and 125, forcing frame rates higher than 125 fps is not supported`):w=0<e?Math.floor(1e3/e):5},e.unstable_getCurrentPriorityLevel=function(){return f},e.unstable_next=function(e){switch(f){case 1:case 2:case 3:var t=3;break;default:t=f}var n=f;f=t;try{return e()}finally{f=n}},e.unstable_requestPaint=function(){g=!0},e.unstable_runWithPriority=function(e,t){switch(e){case 1:case 2:case 3:case 4:case 5:break;default:e=3}var n=f;f=e;try{return t()}finally{f=n}},e.unstable_scheduleCallback=function(r,i,a){var o=e.unstable_now();switch(typeof a==`object`&&a?(a=a.delay,a=typeof a==`number`&&0<a?o+a:o):a=o,r){case 1:var s=-1;break;case 2:s=250;break;case 5:s=0x3fffffff;break;case 4:s=1e4;break;default:s=5e3}return s=a+s,r={id:u++,callback:i,priorityLevel:r,startTime:a,expirationTime:s,sortIndex:-1},a>o?(r.sortIndex=a,t(l,r),n(c)===null&&r===n(l)&&(h?(v(C),C=-1):h=!0,k(x,a-o))):(r.sortIndex=s,t(c,r),m||p||(m=!0,S||(S=!0,D()))),r},e.unstable_shouldYield=E,e.unstable_wrapCallback=function(e){var t=f;return function(){var n=f;f=t;try{return e.apply(this,arguments)}finally{f=n}}}})),h=t(((e,t)=>{t.exports=m()})),g=t((e=>{var t=p();function n(e){var t=`https://react.dev/errors/`+e;if(1<arguments.length){t+=`?args[]=`+encodeURIComponent(arguments[1]);for(var n=2;n<arguments.length;n++)t+=`&args[]=`+encodeURIComponent(arguments[n])}return`Minified React error #`+e+`; visit `+t+` for the full message or use the non-minified dev environment for full errors and additional helpful warnings.`}function r(){}var i={d:{f:r,r:function(){throw Error(n(522))},D:r,C:r,L:r,m:r,X:r,S:r,M:r},p:0,findDOMNode:null},a=Symbol.for(`react.portal`),o=Symbol.for(`react.recoverable`),s=Symbol.for(`react.optimistic_key`),c=t.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE;function l(e,t){if(e===`font`)return``;if(typeof t==`string`)return t===`use-credentials`?t:``}e.__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE=i,e.browser=function(e){return{$$typeof:o,_reason:e}},e.createPortal=function(e,t){var r=2<arguments.length&&arguments[2]!==void 0?arguments[2]:null;if(!t||t.nodeType!==1&&t.nodeType!==9&&t.nodeType!==11)throw Error(n(299));return function(e,t,n){var r=3<arguments.length&&arguments[3]!==void 0?arguments[3]:null;return{$$typeof:a,key:r==null?null:r===s?s:``+r,children:e,containerInfo:t,implementation:n}}(e,t,null,r)},e.flushSync=function(e){var t=c.T,n=i.p;try{if(c.T=null,i.p=2,e)return e()}finally{c.T=t,i.p=n,i.d.f()}},e.preconnect=function(e,t){typeof e==`string`&&(t?(t=t.crossOrigin,t=typeof t==`string`?t===`use-credentials`?t:``:void 0):t=null,i.d.C(e,t))},e.prefetchDNS=function(e){typeof e==`string`&&i.d.D(e)},e.preinit=function(e,t){if(typeof e==`string`&&t&&typeof t.as==`string`){var n=t.as,r=l(n,t.crossOrigin),a=typeof t.integrity==`string`?t.integrity:void 0,o=typeof t.fetchPriority==`string`?t.fetchPriority:void 0;n===`style`?i.d.S(e,typeof t.precedence==`string`?t.precedence:void 0,{crossOrigin:r,integrity:a,fetchPriority:o}):n===`script`&&i.d.X(e,{crossOrigin:r,integrity:a,fetchPriority:o,nonce:typeof t.nonce==`string`?t.nonce:void 0})}},e.preinitModule=function(e,t){if(typeof e==`string`){if(typeof t==`object`&&t){if(t.as==null||t.as===`script`){var n=l(t.as,t.crossOrigin);i.d.M(e,{crossOrigin:n,integrity:typeof t.integrity==`string`?t.integrity:void 0,nonce:typeof t.nonce==`string`?t.nonce:void 0,fetchPriority:typeof t.fetchPriority==`string`?t.fetchPriority:void 0})}}else t??i.d.M(e)}},e.preload=function(e,t){if(typeof e==`string`&&typeof t==`object`&&t&&typeof t.as==`string`){var n=t.as,r=l(n,t.crossOrigin);i.d.L(e,n,{crossOrigin:r,integrity:typeof t.integrity==`string`?t.integrity:void 0,nonce:typeof t.nonce==`string`?t.nonce:void 0,type:typeof t.type==`string`?t.type:void 0,fetchPriority:typeof t.fetchPriority==`string`?t.fetchPriority:void 0,referrerPolicy:typeof t.referrerPolicy==`string`?t.referrerPolicy:void 0,imageSrcSet:typeof t.imageSrcSet==`string`?t.imageSrcSet:void 0,imageSizes:typeof t.imageSizes==`string`?t.imageSizes:void 0,media:typeof t.media==`string`?t.media:void 0})}},e.preloadModule=function(e,t){if(typeof e==`string`){if(t){var n=l(t.as,t.crossOrigin);i.d.m(e,{as:typeof t.as==`string`&&t.as!==`script`?t.as:void 0,crossOrigin:n,integrity:typeof t.integrity==`string`?t.integrity:void 0,nonce:typeof t.nonce==`string`?t.nonce:void 0,fetchPriority:typeof t.fetchPriority==`string`?t.fetchPriority:void 0})}else i.d.m(e)}},e.requestFormReset=function(e){i.d.r(e)},e.unstable_batchedUpdates=function(e,t){return e(t)},e.useFormState=function(e,t,n){return c.H.useFormState(e,t,n)},e.useFormStatus=function(){return c.H.useHostTransitionStatus()},e.version=`19.3.1`})),_=t(((e,t)=>{function n(){if(typeof __REACT_DEVTOOLS_GLOBAL_HOOK__<`u`&&typeof __REACT_DEVTOOLS_GLOBAL_HOOK__.checkDCE==`function`)try{__REACT_DEVTOOLS_GLOBAL_HOOK__.checkDCE(n)}catch(e){console.error(e)}}n(),t.exports=g()})),v=t((e=>{var t=h(),n=p(),r=_();function i(e){var t=`https://react.dev/errors/`+e;if(1<arguments.length){t+=`?args[]=`+encodeURIComponent(arguments[1]);for(var n=2;n<arguments.length;n++)t+=`&args[]=`+encodeURIComponent(arguments[n])}return`Minified React error #`+e+`; visit `+t+` for the full message or use the non-minified dev environment for full errors and additional helpful warnings.`}function a(e){for(var t=e,n=t;n&&!n.alternate;)(t=n).flags&4098&&(e=t.return),n=t.return;for(;t.return;)t=t.return;return t.tag===3?e:null}function o(e){if(e.tag===13){var t=e.memoizedState;if(t===null&&(e=e.alternate)!==null&&(t=e.memoizedState),t!==null)return t.dehydrated}return null}function s(e){if(e.tag===31){var t=e.memoizedState;if(t===null&&(e=e.alternate)!==null&&(t=e.memoizedState),t!==null)return t.dehydrated}return null}function c(e){if(a(e)!==e)throw Error(i(188))}function l(e){var t=e.tag;if(t===5||t===26||t===27||t===6)return e;for(e=e.child;e!==null;){if((t=l(e))!==null)return t;e=e.sibling}return null}function u(e,t,n,r,i,a){for(;e!==null;){if((e.tag===5||e.tag===27||e.tag===6)&&n(e,r,i,a)||(e.tag!==22||e.memoizedState===null)&&(t||e.tag!==5&&e.tag!==27)&&u(e.child,t,n,r,i,a))return!0;e=e.sibling}return!1}function d(e){for(e=e.return;e!==null;){if(e.tag===3||e.tag===5||e.tag===27)return e;e=e.return}return null}function f(e){var t=!1;for(e=e.return;e!==null&&(e.tag===4&&(t=!0),e.tag!==3&&e.tag!==5&&e.tag!==27);)e=e.return;return t}function m(e){var t=[null,null],n=d(e);return n===null||g(t,e,n.child,{foundSelf:!1}),t}function g(e,t,n,r){for(;n!==null;){if(n===t)r.foundSelf=!0;else if(n.tag===5||n.tag===27||n.tag===6){if(r.foundSelf)return e[1]=n,!0;e[0]=n}else if((n.tag!==22||n.memoizedState===null)&&g(e,t,n.child,r))return!0;n=n.sibling}return!1}function v(e){switch(e.tag){case 5:case 27:case 6:return e.stateNode;case 3:return e.stateNode.containerInfo;default:throw Error(i(559))}}var y=null,b=null;function x(e,t,n){return e===n||e===t&&(y=e,!0)}function S(e,t,n){return e===n?(b=e,!1):e===t&&(b!==null&&(y=e),!0)}function C(e){if(e===null)return null;do e=e===null?null:e.return;while(e&&e.tag!==5&&e.tag!==27&&e.tag!==3);return e||null}function w(e,t,n){for(var r=0,i=e;i;i=n(i))r++;i=0;for(var a=t;a;a=n(a))i++;for(;0<r-i;)e=n(e),r--;for(;0<i-r;)t=n(t),i--;for(;r--;){if(e===t||t!==null&&e===t.alternate)return e;e=n(e),t=n(t)}return null}var T=Object.assign,E=Symbol.for(`react.element`),ee=Symbol.for(`react.transitional.element`),D=Symbol.for(`react.portal`),O=Symbol.for(`react.fragment`),te=Symbol.for(`react.strict_mode`),k=Symbol.for(`react.profiler`),A=Symbol.for(`react.consumer`),j=Symbol.for(`react.context`),ne=Symbol.for(`react.forward_ref`),re=Symbol.for(`react.suspense`),ie=Symbol.for(`react.suspense_list`),ae=Symbol.for(`react.memo`),oe=Symbol.for(`react.lazy`),se=Symbol.for(`react.activity`),ce=Symbol.for(`react.legacy_hidden`),le=Symbol.for(`react.memo_cache_sentinel`),ue=Symbol.for(`react.view_transition`),de=Symbol.for(`react.recoverable`),fe=Symbol.iterator;function pe(e){return typeof e!=`object`||!e?null:typeof(e=fe&&e[fe]||e[`@@iterator`])==`function`?e:null}var me=Symbol.for(`react.client.reference`);function he(e){if(e==null)return null;if(typeof e==`function`)return e.$$typeof===me?null:e.displayName||e.name||null;if(typeof e==`string`)return e;switch(e){case O:return`Fragment`;case k:return`Profiler`;case te:return`StrictMode`;case re:return`Suspense`;case ie:return`SuspenseList`;case se:return`Activity`;case ue:return`ViewTransition`}if(typeof e==`object`)switch(e.$$typeof){case D:return`Portal`;case j:return e.displayName||`Context`;case A:return(e._context.displayName||`Context`)+`.Consumer`;case ne:var t=e.render;return e=e.displayName,e||=(e=t.displayName||t.name||``)===``?`ForwardRef`:`ForwardRef(`+e+`)`;case ae:return(t=e.displayName||null)===null?he(e.type)||`Memo`:t;case oe:t=e._payload,e=e._init;try{return he(e(t))}catch{}}return null}var ge=Array.isArray,M=n.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE,N=r.__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE,_e={pending:!1,data:null,method:null,action:null},ve=[],ye=-1;function be(e){return{current:e}}function xe(e){0>ye||(e.current=ve[ye],ve[ye]=null,ye--)}function P(e,t){ye++,ve[ye]=e.current,e.current=t}var Se=be(null),Ce=be(null),we=be(null),Te=be(null);function Ee(e,t){switch(P(we,t),P(Ce,e),P(Se,null),t.nodeType){case 9:case 11:e=(e=t.documentElement)&&(e=e.namespaceURI)?g6(e):0;break;default:if(e=t.tagName,t=t.namespaceURI)t=g6(t),e=_6(t,e);else switch(e){case`svg`:e=1;break;case`math`:e=2;break;default:e=0}}xe(Se),P(Se,e)}function et(){xe(Se),xe(Ce),xe(we)}function tt(e){var t=e.memoizedState;t!==null&&(Cx._currentValue=t.memoizedState,P(Te,e)),t=Se.current;var n=_6(t,e.type);t!==n&&(P(Ce,e),P(Se,n))}function nt(e){Ce.current===e&&(xe(Se),xe(Ce)),Te.current===e&&(xe(Te),Cx._currentValue=_e)}var rt,it;function at(e){if(rt===void 0)try{throw Error()}catch(e){var t=e.stack.trim().match(/\n( *(at )?)/);rt=t&&t[1]||``,it=-1<e.stack.indexOf(`
    at`)?` (<anonymous>)`:-1<e.stack.indexOf(`@`)?`@unknown:0:0`:``}return`
`+rt+e+it}var ot=!1;function st(e,t){if(!e||ot)return``;ot=!0;var n=Error.prepareStackTrace;Error.prepareStackTrace=void 0;try{var r={DetermineComponentFrameRoot:function(){try{if(t){var n=function(){throw Error()};if(Object.defineProperty(n.prototype,"props",{set:function(){throw Error()}}),typeof Reflect==`object`&&Reflect.construct){try{Reflect.construct(n,[])}catch(e){var r=e}Reflect.construct(e,[],n)}else{try{n.call()}catch(e){r=e}n=!1;try{var i=Object.getOwnPropertyDescriptor(e.prototype,`props`);Object.defineProperty(e.prototype,"props",{configurable:!0,set:function(){throw Error()}}),n=!0,new e}finally{n&&(i===void 0?delete e.prototype.props:Object.defineProperty(e.prototype,"props",i))}}}else{try{throw Error()}catch(e){r=e}(n=e())&&typeof n.catch==`function`&&n.catch(function(){})}}catch(e){if(e&&r&&typeof e.stack==`string`)return[e.stack,r.stack]}return[null,null]}};r.DetermineComponentFrameRoot.displayName=`DetermineComponentFrameRoot`;var i=Object.getOwnPropertyDescriptor(r.DetermineComponentFrameRoot,`name`);i&&i.configurable&&Object.defineProperty(r.DetermineComponentFrameRoot,"name",{value:`DetermineComponentFrameRoot`});var a=r.DetermineComponentFrameRoot(),o=a[0],s=a[1];if(o&&s){var c=o.split(`
`),l=s.split(`
`);for(i=r=0;r<c.length&&!c[r].includes(`DetermineComponentFrameRoot`);)r++;for(;i<l.length&&!l[i].includes(`DetermineComponentFrameRoot`);)i++;if(r===c.length||i===l.length)for(r=c.length-1,i=l.length-1;1<=r&&0<=i&&c[r]!==l[i];)i--;for(;1<=r&&0<=i;r--,i--)if(c[r]!==l[i]){if(r!==1||i!==1)do if(r--,i--,0>i||c[r]!==l[i]){var u=`
`+c[r].replace(` at new `,` at `);return e.displayName&&u.includes(`<anonymous>`)&&(u=u.replace(`<anonymous>`,e.displayName)),u}while(1<=r&&0<=i);break}}}finally{ot=!1,Error.prepareStackTrace=n}return(n=e?e.displayName||e.name:``)?at(n):``}function ct(e,t){switch(e.tag){case 26:case 27:case 5:return at(e.type);case 16:return at(`Lazy`);case 13:return e.child!==t&&t!==null?at(`Suspense Fallback`):at(`Suspense`);case 19:return at(`SuspenseList`);case 0:case 15:return st(e.type,!1);case 11:return st(e.type.render,!1);case 1:return st(e.type,!0);case 31:return at(`Activity`);case 30:return at(`ViewTransition`);default:return``}}function lt(e){try{var t=``,n=null;do t+=ct(e,n),n=e,e=e.return;while(e);return t}catch(e){return`
Error generating stack: `+e.message+`
`+e.stack}}var ut=Object.prototype.hasOwnProperty,dt=t.unstable_scheduleCallback,ft=t.unstable_cancelCallback,pt=t.unstable_shouldYield,mt=t.unstable_requestPaint,ht=t.unstable_now,gt=t.unstable_getCurrentPriorityLevel,_t=t.unstable_ImmediatePriority,vt=t.unstable_UserBlockingPriority,yt=t.unstable_NormalPriority,bt=t.unstable_LowPriority,xt=t.unstable_IdlePriority,St=t.log,Ct=t.unstable_setDisableYieldValue,wt=null,Tt=null;function Et(e){if(typeof St==`function`&&Ct(e),Tt&&typeof Tt.setStrictMode==`function`)try{Tt.setStrictMode(wt,e)}catch{}}var en=Math.clz32?Math.clz32:function(e){return(e>>>=0)==0?32:31-(tn(e)/nn|0)|0},tn=Math.log,nn=Math.LN2,rn=256,an=262144,on=4194304;function sn(e){var t=e&42;if(t!==0)return t;switch(e&-e){case 1:return 1;case 2:return 2;case 4:return 4;case 8:return 8;case 16:return 16;case 32:return 32;case 64:return 64;case 128:return 128;case 256:case 512:case 1024:case 2048:case 4096:case 8192:case 16384:case 32768:case 65536:case 131072:return e&-e;case 262144:case 524288:case 1048576:case 2097152:return e&3932160;case 4194304:case 8388608:case 16777216:case 33554432:return e&62914560;case 67108864:return 67108864;case 0x8000000:return 0x8000000;case 268435456:return 268435456;case 536870912:return 536870912;case 0x40000000:return 0;default:return e}}function cn(e,t,n){var r=e.pendingLanes;if(r===0)return 0;var i=0,a=e.suspendedLanes,o=e.pingedLanes;e=e.warmLanes;var s=r&0x7ffffff;return s===0?(s=r&~a)===0?o===0?n||(n=r&~e)!==0&&(i=sn(n)):i=sn(o):i=sn(s):(r=s&~a)===0?(o&=s)===0?n||(n=s&~e)!==0&&(i=sn(n)):i=sn(o):i=sn(r),i===0?0:t!==0&&t!==i&&(t&a)===0&&(a=i&-i,n=t&-t,a>=n||a===32&&n&4194048)?t:i}function ln(e,t){return(e.pendingLanes&~(e.suspendedLanes&~e.pingedLanes)&t)===0}function un(e,t){t&8&&(t|=t&32);var n=e.entangledLanes;if(n!==0)for(e=e.entanglements,n&=t;0<n;){var r=31-en(n),i=1<<r;t|=e[r],n&=~i}return t}function dn(e,t){switch(e){case 1:case 2:case 4:case 8:case 64:return t+250;case 16:case 32:case 128:case 256:case 512:case 1024:case 2048:case 4096:case 8192:case 16384:case 32768:case 65536:case 131072:case 262144:case 524288:case 1048576:case 2097152:return t+5e3;default:return-1}}function fn(){var e=on;return!((on<<=1)&62914560)&&(on=4194304),e}function pn(e){for(var t=[],n=0;31>n;n++)t.push(e);return t}function mn(e,t){e.pendingLanes|=t,t!==268435456&&(e.suspendedLanes=0,e.pingedLanes=0,e.warmLanes=0)}function hn(e,t,n){e.pendingLanes|=t,e.suspendedLanes&=~t;var r=31-en(t);e.entangledLanes|=t,e.entanglements[r]=e.entanglements[r]|0x40000000|n&261930}function gn(e,t){var n=e.entangledLanes|=t;for(e=e.entanglements;n;){var r=31-en(n),i=1<<r;i&t|e[r]&t&&(e[r]|=t),n&=~i}}function _n(e,t){var n=t&-t;return((n=n&42?1:vn(n))&(e.suspendedLanes|t))===0?n:0}function vn(e){switch(e){case 2:e=1;break;case 8:e=4;break;case 32:e=16;break;case 256:case 512:case 1024:case 2048:case 4096:case 8192:case 16384:case 32768:case 65536:case 131072:case 262144:case 524288:case 1048576:case 2097152:case 4194304:case 8388608:case 16777216:case 33554432:e=128;break;case 268435456:e=0x8000000;break;default:e=0}return e}function yn(e){return e&=-e,2<e?8<e?e&0x7ffffff?32:268435456:8:2}function bn(){var e=N.p;return e===0?(e=window.event)===void 0?32:u5(e.type):e}function xn(e,t){var n=N.p;try{return N.p=e,t()}finally{N.p=n}}var Sn=Math.random().toString(36).slice(2),Cn=`__reactFiber$`+Sn,wn=`__reactProps$`+Sn,Tn=`__reactContainer$`+Sn,En=`__reactEvents$`+Sn,er=`__reactListeners$`+Sn,tr=`__reactHandles$`+Sn,nr=`__reactResources$`+Sn,rr=`__reactMarker$`+Sn,ir=`__reactLoad$`+Sn;function ar(e){delete e[Cn],delete e[wn],delete e[er],delete e[tr]}function or(e){var t;if(t=e[Cn])return t;for(var n=e.parentNode;n;){if(t=n[Tn]||n[Cn]){if(n=t.alternate,t.child!==null||n!==null&&n.child!==null)for(e=m8(e);e!==null;){if(n=e[Cn])return n;e=m8(e)}return t}e=n,n=e.parentNode}return null}function sr(e){if(e=e[Cn]||e[Tn]){var t=e.tag;if(t===5||t===6||t===13||t===31||t===26||t===27||t===3)return e}return null}function cr(e){var t=e.tag;if(t===5||t===26||t===27||t===6)return e.stateNode;throw Error(i(33))}function lr(e){var t=e[nr];return t||=e[nr]={hoistableStyles:new Map,hoistableScripts:new Map}}function ur(e){e[rr]=!0}function dr(e){e[ir]=void 0}var fr=new Set,pr={};function mr(e,t){hr(e,t),hr(e+`Capture`,t)}function hr(e,t){for(pr[e]=t,e=0;e<t.length;e++)fr.add(t[e])}var gr=RegExp(`^[:A-Z_a-z\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C-\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFFD][:A-Z_a-z\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF\\u200C-\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFFD\\-.0-9\\u00B7\\u0300-\\u036F\\u203F-\\u2040]*$`),_r={},vr={},F=!1;function yr(){var e=F;return F=!1,e}function br(e,t,n){if(ut.call(vr,t)||!ut.call(_r,t)&&(gr.test(t)?vr[t]=!0:(_r[t]=!0,0))){if(n===null)e.removeAttribute(t);else{switch(typeof n){case`undefined`:case`function`:case`symbol`:e.removeAttribute(t);return;case`boolean`:var r=t.toLowerCase().slice(0,5);if(r!==`data-`&&r!==`aria-`){e.removeAttribute(t);return}}e.setAttribute(t,n)}}}function xr(e,t,n){if(n===null)e.removeAttribute(t);else{switch(typeof n){case`undefined`:case`function`:case`symbol`:case`boolean`:e.removeAttribute(t);return}e.setAttribute(t,n)}}function Sr(e,t,n,r){if(r===null)e.removeAttribute(n);else{switch(typeof r){case`undefined`:case`function`:case`symbol`:case`boolean`:e.removeAttribute(n);return}e.setAttributeNS(t,n,r)}}function Cr(e){switch(typeof e){case`bigint`:case`boolean`:case`number`:case`string`:case`undefined`:case`object`:return e;default:return``}}function wr(e){var t=e.type;return(e=e.nodeName)&&e.toLowerCase()===`input`&&(t===`checkbox`||t===`radio`)}function Tr(e){if(!e._valueTracker){var t=wr(e)?`checked`:`value`;e._valueTracker=function(e,t,n){var r=Object.getOwnPropertyDescriptor(e.constructor.prototype,t);if(!e.hasOwnProperty(t)&&r!==void 0&&typeof r.get==`function`&&typeof r.set==`function`){var i=r.get,a=r.set;return Object.defineProperty(e,t,{configurable:!0,get:function(){return i.call(this)},set:function(e){n=``+e,a.call(this,e)}}),Object.defineProperty(e,t,{enumerable:r.enumerable}),{getValue:function(){return n},setValue:function(e){n=``+e},stopTracking:function(){e._valueTracker=null,delete e[t]}}}}(e,t,``+e[t])}}function Er(e){if(!e)return!1;var t=e._valueTracker;if(!t)return!0;var n=t.getValue(),r=``;return e&&(r=wr(e)?e.checked?`true`:`false`:e.value),(e=r)!==n&&(t.setValue(e),!0)}var ei=/[\n"\\]/g;function ti(e){return e.replace(ei,function(e){return`\\`+e.charCodeAt(0).toString(16)+` `})}function ni(e,t,n,r,i,a,o,s){e.name=``,o!=null&&typeof o!=`function`&&typeof o!=`symbol`&&typeof o!=`boolean`?e.type=o:e.removeAttribute(`type`),t==null?o!==`submit`&&o!==`reset`||e.removeAttribute(`value`):o===`number`?(t===0&&e.value===``||e.value!=t)&&(e.value=``+Cr(t)):e.value!==``+Cr(t)&&(e.value=``+Cr(t)),t==null?n==null?r!=null&&e.removeAttribute(`value`):ii(e,Cr(n)):o===`number`&&e.value==t?ii(e,Cr(e.value)):ii(e,Cr(t)),i==null&&a!=null&&(e.defaultChecked=!!a),i!=null&&(e.checked=i&&typeof i!=`function`&&typeof i!=`symbol`),s!=null&&typeof s!=`function`&&typeof s!=`symbol`&&typeof s!=`boolean`?e.name=``+Cr(s):e.removeAttribute(`name`)}function ri(e,t,n,r,i,a,o,s){if(a!=null&&typeof a!=`function`&&typeof a!=`symbol`&&typeof a!=`boolean`&&(e.type=a),t!=null||n!=null){if(!(a!==`submit`&&a!==`reset`||t!=null)){Tr(e);return}n=n==null?``:``+Cr(n),t=t==null?n:``+Cr(t),s||t===e.value||(e.value=t),e.defaultValue=t}r??=i,r=typeof r!=`function`&&typeof r!=`symbol`&&!!r,e.checked=s?e.checked:!!r,e.defaultChecked=!!r,o!=null&&typeof o!=`function`&&typeof o!=`symbol`&&typeof o!=`boolean`&&(e.name=o),Tr(e)}function ii(e,t){e.defaultValue!==``+t&&(e.defaultValue=``+t)}function ai(e,t,n,r){if(e=e.options,t){t={};for(var i=0;i<n.length;i++)t[`$`+n[i]]=!0;for(n=0;n<e.length;n++)i=t.hasOwnProperty(`$`+e[n].value),e[n].selected!==i&&(e[n].selected=i),i&&r&&(e[n].defaultSelected=!0)}else{for(n=``+Cr(n),t=null,i=0;i<e.length;i++){if(e[i].value===n){e[i].selected=!0,r&&(e[i].defaultSelected=!0);return}t!==null||e[i].disabled||(t=e[i])}t!==null&&(t.selected=!0)}}function oi(e,t,n){t!=null&&((t=``+Cr(t))!==e.value&&(e.value=t),n==null)?e.defaultValue!==t&&(e.defaultValue=t):e.defaultValue=n==null?``:``+Cr(n)}function si(e,t,n,r){if(t==null){if(r!=null){if(n!=null)throw Error(i(92));if(ge(r)){if(1<r.length)throw Error(i(93));r=r[0]}n=r}t=n??=``}n=Cr(t),e.defaultValue=n,(r=e.textContent)===n&&r!==``&&r!==null&&(e.value=r),Tr(e)}function ci(e,t){if(t){var n=e.firstChild;if(n&&n===e.lastChild&&n.nodeType===3){n.nodeValue=t;return}}e.textContent=t}var li=new Set(`animationIterationCount aspectRatio borderImageOutset borderImageSlice borderImageWidth boxFlex boxFlexGroup boxOrdinalGroup columnCount columns flex flexGrow flexPositive flexShrink flexNegative flexOrder gridArea gridRow gridRowEnd gridRowSpan gridRowStart gridColumn gridColumnEnd gridColumnSpan gridColumnStart fontWeight lineClamp lineHeight opacity order orphans scale tabSize widows zIndex zoom fillOpacity floodOpacity stopOpacity strokeDasharray strokeDashoffset strokeMiterlimit strokeOpacity strokeWidth MozAnimationIterationCount MozBoxFlex MozBoxFlexGroup MozLineClamp msAnimationIterationCount msFlex msZoom msFlexGrow msFlexNegative msFlexOrder msFlexPositive msFlexShrink msGridColumn msGridColumnSpan msGridRow msGridRowSpan WebkitAnimationIterationCount WebkitBoxFlex WebKitBoxFlexGroup WebkitBoxOrdinalGroup WebkitColumnCount WebkitColumns WebkitFlex WebkitFlexGrow WebkitFlexPositive WebkitFlexShrink WebkitLineClamp`.split(` `));function ui(e,t,n){var r=t.indexOf(`--`)===0;n==null||typeof n==`boolean`||n===``?r?e.setProperty(t,``):t===`float`?e.cssFloat=``:e[t]=``:r?e.setProperty(t,n):typeof n!=`number`||n===0||li.has(t)?t===`float`?e.cssFloat=n:e[t]=(``+n).trim():e[t]=n+`px`}function di(e,t,n){if(t!=null&&typeof t!=`object`)throw Error(i(62));if(e=e.style,n!=null){for(var r in n)!n.hasOwnProperty(r)||t!=null&&t.hasOwnProperty(r)||(r.indexOf(`--`)===0?e.setProperty(r,``):r===`float`?e.cssFloat=``:e[r]=``,F=!0);for(var a in t)r=t[a],t.hasOwnProperty(a)&&n[a]!==r&&(ui(e,a,r),F=!0)}else for(var o in t)t.hasOwnProperty(o)&&ui(e,o,t[o])}function fi(e){if(e.indexOf(`-`)===-1)return!1;switch(e){case`annotation-xml`:case`color-profile`:case`font-face`:case`font-face-src`:case`font-face-uri`:case`font-face-format`:case`font-face-name`:case`missing-glyph`:return!1;default:return!0}}var pi=new Map([[`acceptCharset`,`accept-charset`],[`htmlFor`,`for`],[`httpEquiv`,`http-equiv`],[`crossOrigin`,`crossorigin`],[`accentHeight`,`accent-height`],[`alignmentBaseline`,`alignment-baseline`],[`arabicForm`,`arabic-form`],[`baselineShift`,`baseline-shift`],[`capHeight`,`cap-height`],[`clipPath`,`clip-path`],[`clipRule`,`clip-rule`],[`colorInterpolation`,`color-interpolation`],[`colorInterpolationFilters`,`color-interpolation-filters`],[`colorProfile`,`color-profile`],[`colorRendering`,`color-rendering`],[`dominantBaseline`,`dominant-baseline`],[`enableBackground`,`enable-background`],[`fillOpacity`,`fill-opacity`],[`fillRule`,`fill-rule`],[`floodColor`,`flood-color`],[`floodOpacity`,`flood-opacity`],[`fontFamily`,`font-family`],[`fontSize`,`font-size`],[`fontSizeAdjust`,`font-size-adjust`],[`fontStretch`,`font-stretch`],[`fontStyle`,`font-style`],[`fontVariant`,`font-variant`],[`fontWeight`,`font-weight`],[`glyphName`,`glyph-name`],[`glyphOrientationHorizontal`,`glyph-orientation-horizontal`],[`glyphOrientationVertical`,`glyph-orientation-vertical`],[`horizAdvX`,`horiz-adv-x`],[`horizOriginX`,`horiz-origin-x`],[`imageRendering`,`image-rendering`],[`letterSpacing`,`letter-spacing`],[`lightingColor`,`lighting-color`],[`markerEnd`,`marker-end`],[`markerMid`,`marker-mid`],[`markerStart`,`marker-start`],[`maskType`,`mask-type`],[`overlinePosition`,`overline-position`],[`overlineThickness`,`overline-thickness`],[`paintOrder`,`paint-order`],[`panose-1`,`panose-1`],[`pointerEvents`,`pointer-events`],[`renderingIntent`,`rendering-intent`],[`shapeRendering`,`shape-rendering`],[`stopColor`,`stop-color`],[`stopOpacity`,`stop-opacity`],[`strikethroughPosition`,`strikethrough-position`],[`strikethroughThickness`,`strikethrough-thickness`],[`strokeDasharray`,`stroke-dasharray`],[`strokeDashoffset`,`stroke-dashoffset`],[`strokeLinecap`,`stroke-linecap`],[`strokeLinejoin`,`stroke-linejoin`],[`strokeMiterlimit`,`stroke-miterlimit`],[`strokeOpacity`,`stroke-opacity`],[`strokeWidth`,`stroke-width`],[`textAnchor`,`text-anchor`],[`textDecoration`,`text-decoration`],[`textRendering`,`text-rendering`],[`transformOrigin`,`transform-origin`],[`underlinePosition`,`underline-position`],[`underlineThickness`,`underline-thickness`],[`unicodeBidi`,`unicode-bidi`],[`unicodeRange`,`unicode-range`],[`unitsPerEm`,`units-per-em`],[`vAlphabetic`,`v-alphabetic`],[`vHanging`,`v-hanging`],[`vIdeographic`,`v-ideographic`],[`vMathematical`,`v-mathematical`],[`vectorEffect`,`vector-effect`],[`vertAdvY`,`vert-adv-y`],[`vertOriginX`,`vert-origin-x`],[`vertOriginY`,`vert-origin-y`],[`wordSpacing`,`word-spacing`],[`writingMode`,`writing-mode`],[`xmlnsXlink`,`xmlns:xlink`],[`xHeight`,`x-height`]]),mi=/^[\u0000-\u001F ]*j[\r\n\t]*a[\r\n\t]*v[\r\n\t]*a[\r\n\t]*s[\r\n\t]*c[\r\n\t]*r[\r\n\t]*i[\r\n\t]*p[\r\n\t]*t[\r\n\t]*:/i;function hi(e){return mi.test(``+e)?`javascript:throw new Error('React has blocked a javascript: URL as a security precaution.')`:e}function gi(){}var _i=null;function vi(e){return(e=e.target||e.srcElement||window).correspondingUseElement&&(e=e.correspondingUseElement),e.nodeType===3?e.parentNode:e}var yi=null,bi=null;function xi(e){var t=sr(e);if(t&&(e=t.stateNode)){var n=e[wn]||null;switch(e=t.stateNode,t.type){case`input`:if(ni(e,n.value,n.defaultValue,n.defaultValue,n.checked,n.defaultChecked,n.type,n.name),t=n.name,n.type===`radio`&&t!=null){for(n=e;n.parentNode;)n=n.parentNode;for(n=n.querySelectorAll(`input[name="`+ti(``+t)+`"][type="radio"]`),t=0;t<n.length;t++){var r=n[t];if(r!==e&&r.form===e.form){var a=r[wn]||null;if(!a)throw Error(i(90));ni(r,a.value,a.defaultValue,a.defaultValue,a.checked,a.defaultChecked,a.type,a.name)}}for(t=0;t<n.length;t++)(r=n[t]).form===e.form&&Er(r)}break;case`textarea`:oi(e,n.value,n.defaultValue);break;case`select`:(t=n.value)!=null&&ai(e,!!n.multiple,t,!1)}}}var Si=!1;function Ci(e,t,n){if(Si)return e(t,n);Si=!0;try{return e(t)}finally{if(Si=!1,(yi!==null||bi!==null)&&(T2(),yi&&(t=yi,e=bi,bi=yi=null,xi(t),e)))for(t=0;t<e.length;t++)xi(e[t])}}function wi(e,t){var n=e.stateNode;if(n===null)return null;var r=n[wn]||null;if(r===null)return null;switch(n=r[t],t){case`onClick`:case`onClickCapture`:case`onDoubleClick`:case`onDoubleClickCapture`:case`onMouseDown`:case`onMouseDownCapture`:case`onMouseMove`:case`onMouseMoveCapture`:case`onMouseUp`:case`onMouseUpCapture`:case`onMouseEnter`:(r=!r.disabled)||(e=e.type,r=e!==`button`&&e!==`input`&&e!==`select`&&e!==`textarea`),e=!r;break;default:e=!1}if(e)return null;if(n&&typeof n!=`function`)throw Error(i(231,t,typeof n));return n}var Ti=typeof window<`u`&&window.document!==void 0&&window.document.createElement!==void 0,Ei=!1;if(Ti)try{var ea={};Object.defineProperty(ea,"passive",{get:function(){Ei=!0}}),window.addEventListener(`test`,ea,ea),window.removeEventListener(`test`,ea,ea)}catch{Ei=!1}var ta=null,na=null,ra=null;function ia(){if(ra)return ra;var e,t=na,n=t.length,r,i=`value`in ta?ta.value:ta.textContent,a=i.length;for(e=0;e<n&&t[e]===i[e];e++);var o=n-e;for(r=1;r<=o&&t[n-r]===i[a-r];r++);return ra=i.slice(e,1<r?1-r:void 0)}function aa(e){var t=e.keyCode;return`charCode`in e?(e=e.charCode)===0&&t===13&&(e=13):e=t,e===10&&(e=13),32<=e||e===13?e:0}function oa(){return!0}function sa(){return!1}function ca(e){function t(t,n,r,i,a){for(var o in this._reactName=t,this._targetInst=r,this.type=n,this.nativeEvent=i,this.target=a,this.currentTarget=null,e)e.hasOwnProperty(o)&&(t=e[o],this[o]=t?t(i):i[o]);return this.isDefaultPrevented=(i.defaultPrevented==null?!1===i.returnValue:i.defaultPrevented)?oa:sa,this.isPropagationStopped=sa,this}return T(t.prototype,{preventDefault:function(){this.defaultPrevented=!0;var e=this.nativeEvent;e&&(e.preventDefault?e.preventDefault():typeof e.returnValue!=`unknown`&&(e.returnValue=!1),this.isDefaultPrevented=oa)},stopPropagation:function(){var e=this.nativeEvent;e&&(e.stopPropagation?e.stopPropagation():typeof e.cancelBubble!=`unknown`&&(e.cancelBubble=!0),this.isPropagationStopped=oa)},persist:function(){},isPersistent:oa}),t}var la={eventPhase:0,bubbles:0,cancelable:0,timeStamp:function(e){return e.timeStamp||Date.now()},defaultPrevented:0,isTrusted:0},ua=ca(la),da=T({},la,{view:0,detail:0}),fa=ca(da),pa,ma,ha,ga=T({},da,{screenX:0,screenY:0,clientX:0,clientY:0,pageX:0,pageY:0,ctrlKey:0,shiftKey:0,altKey:0,metaKey:0,getModifierState:eo,button:0,buttons:0,relatedTarget:function(e){return e.relatedTarget===void 0?e.fromElement===e.srcElement?e.toElement:e.fromElement:e.relatedTarget},movementX:function(e){return`movementX`in e?e.movementX:(e!==ha&&(ha&&e.type===`mousemove`?(pa=e.screenX-ha.screenX,ma=e.screenY-ha.screenY):ma=pa=0,ha=e),pa)},movementY:function(e){return`movementY`in e?e.movementY:ma}}),_a=ca(ga),va=ca(T({},ga,{dataTransfer:0})),ya=ca(T({},da,{relatedTarget:0})),ba=ca(T({},la,{animationName:0,elapsedTime:0,pseudoElement:0})),xa=ca(T({},la,{clipboardData:function(e){return`clipboardData`in e?e.clipboardData:window.clipboardData}})),Sa=ca(T({},la,{data:0})),Ca={Esc:`Escape`,Spacebar:` `,Left:`ArrowLeft`,Up:`ArrowUp`,Right:`ArrowRight`,Down:`ArrowDown`,Del:`Delete`,Win:`OS`,Menu:`ContextMenu`,Apps:`ContextMenu`,Scroll:`ScrollLock`,MozPrintableKey:`Unidentified`},wa={8:`Backspace`,9:`Tab`,12:`Clear`,13:`Enter`,16:`Shift`,17:`Control`,18:`Alt`,19:`Pause`,20:`CapsLock`,27:`Escape`,32:` `,33:`PageUp`,34:`PageDown`,35:`End`,36:`Home`,37:`ArrowLeft`,38:`ArrowUp`,39:`ArrowRight`,40:`ArrowDown`,45:`Insert`,46:`Delete`,112:`F1`,113:`F2`,114:`F3`,115:`F4`,116:`F5`,117:`F6`,118:`F7`,119:`F8`,120:`F9`,121:`F10`,122:`F11`,123:`F12`,144:`NumLock`,145:`ScrollLock`,224:`Meta`},Ta={Alt:`altKey`,Control:`ctrlKey`,Meta:`metaKey`,Shift:`shiftKey`};function Ea(e){var t=this.nativeEvent;return t.getModifierState?t.getModifierState(e):(e=Ta[e])?!!t[e]:!1}function eo(){return Ea}var to=ca(T({},da,{key:function(e){if(e.key){var t=Ca[e.key]||e.key;if(t!==`Unidentified`)return t}return e.type===`keypress`?(e=aa(e))===13?`Enter`:String.fromCharCode(e):e.type===`keydown`||e.type===`keyup`?wa[e.keyCode]||`Unidentified`:``},code:0,location:0,ctrlKey:0,shiftKey:0,altKey:0,metaKey:0,repeat:0,locale:0,getModifierState:eo,charCode:function(e){return e.type===`keypress`?aa(e):0},keyCode:function(e){return e.type===`keydown`||e.type===`keyup`?e.keyCode:0},which:function(e){return e.type===`keypress`?aa(e):e.type===`keydown`||e.type===`keyup`?e.keyCode:0}})),no=ca(T({},ga,{pointerId:0,width:0,height:0,pressure:0,tangentialPressure:0,tiltX:0,tiltY:0,twist:0,pointerType:0,isPrimary:0})),ro=ca(T({},la,{submitter:0})),io=ca(T({},da,{touches:0,targetTouches:0,changedTouches:0,altKey:0,metaKey:0,ctrlKey:0,shiftKey:0,getModifierState:eo})),ao=ca(T({},la,{propertyName:0,elapsedTime:0,pseudoElement:0})),oo=ca(T({},ga,{deltaX:function(e){return`deltaX`in e?e.deltaX:`wheelDeltaX`in e?-e.wheelDeltaX:0},deltaY:function(e){return`deltaY`in e?e.deltaY:`wheelDeltaY`in e?-e.wheelDeltaY:`wheelDelta`in e?-e.wheelDelta:0},deltaZ:0,deltaMode:0})),so=ca(T({},la,{newState:0,oldState:0,source:0})),co=[9,13,27,32],lo=Ti&&`CompositionEvent`in window,uo=null;Ti&&`documentMode`in document&&(uo=document.documentMode);var fo=Ti&&`TextEvent`in window&&!uo,po=Ti&&(!lo||uo&&8<uo&&11>=uo),mo=` `,ho=!1;function go(e,t){switch(e){case`keyup`:return co.indexOf(t.keyCode)!==-1;case`keydown`:return t.keyCode!==229;case`keypress`:case`mousedown`:case`focusout`:return!0;default:return!1}}function _o(e){return typeof(e=e.detail)==`object`&&`data`in e?e.data:null}var vo=!1,yo={color:!0,date:!0,datetime:!0,"datetime-local":!0,email:!0,month:!0,number:!0,password:!0,range:!0,search:!0,tel:!0,text:!0,time:!0,url:!0,week:!0};function bo(e){var t=e&&e.nodeName&&e.nodeName.toLowerCase();return t===`input`?!!yo[e.type]:t===`textarea`}function xo(e,t,n,r){yi?bi?bi.push(r):bi=[r]:yi=r,t=t6(t,`onChange`),0<t.length&&(n=new ua(`onChange`,`change`,null,n,r),e.push({event:n,listeners:t}))}var So=null,Co=null;function wo(e){x3(e,0)}function To(e){if(Er(cr(e)))return e}function Eo(e,t){if(e===`change`)return t}var es=!1;if(Ti){var ts;if(Ti){var ns=`oninput`in document;if(!ns){var rs=document.createElement(`div`);rs.setAttribute(`oninput`,`return;`),ns=typeof rs.oninput==`function`}ts=ns}else ts=!1;es=ts&&(!document.documentMode||9<document.documentMode)}function is(){So&&(So.detachEvent(`onpropertychange`,as),Co=So=null)}function as(e){if(e.propertyName===`value`&&To(Co)){var t=[];xo(t,Co,e,vi(e)),Ci(wo,t)}}function os(e,t,n){e===`focusin`?(is(),So=t,Co=n,So.attachEvent(`onpropertychange`,as)):e===`focusout`&&is()}function ss(e){if(e===`selectionchange`||e===`keyup`||e===`keydown`)return To(Co)}function cs(e,t){if(e===`click`)return To(t)}function ls(e,t){if(e===`input`||e===`change`)return To(t)}var us=typeof Object.is==`function`?Object.is:function(e,t){return e===t&&(e!==0||1/e==1/t)||e!==e&&t!==t};function ds(e,t){if(us(e,t))return!0;if(typeof e!=`object`||!e||typeof t!=`object`||!t)return!1;var n=Object.keys(e),r=Object.keys(t);if(n.length!==r.length)return!1;for(r=0;r<n.length;r++){var i=n[r];if(!ut.call(t,i)||!us(e[i],t[i]))return!1}return!0}function fs(e){if((e||=typeof document<`u`?document:void 0)===void 0)return null;try{return e.activeElement||e.body}catch{return e.body}}function ps(e){for(;e&&e.firstChild;)e=e.firstChild;return e}function ms(e,t){var n=ps(e);e=0;for(var r;n;){if(n.nodeType===3){if(r=e+n.textContent.length,e<=t&&r>=t)return{node:n,offset:t-e};e=r}e:{for(;n;){if(n.nextSibling){n=n.nextSibling;break e}n=n.parentNode}n=void 0}n=ps(n)}}function hs(e,t){return e&&t?e===t?!0:e&&e.nodeType===3?!1:t&&t.nodeType===3?hs(e,t.parentNode):`contains`in e?e.contains(t):e.compareDocumentPosition?!!(e.compareDocumentPosition(t)&16):!1:!1}function gs(e){e=e!=null&&e.ownerDocument!=null&&e.ownerDocument.defaultView!=null?e.ownerDocument.defaultView:window;for(var t=fs(e.document);t instanceof e.HTMLIFrameElement;){try{var n=typeof t.contentWindow.location.href==`string`}catch{n=!1}if(n)e=t.contentWindow;else break;t=fs(e.document)}return t}function _s(e){var t=e&&e.nodeName&&e.nodeName.toLowerCase();return t&&(t===`input`&&(e.type===`text`||e.type===`search`||e.type===`tel`||e.type===`url`||e.type===`password`)||t===`textarea`||e.contentEditable===`true`)}var vs=Ti&&`documentMode`in document&&11>=document.documentMode,ys=null,bs=null,xs=null,Ss=!1;function Cs(e,t,n){var r=n.window===n?n.document:n.nodeType===9?n:n.ownerDocument;Ss||ys==null||ys!==fs(r)||(r=ys,`selectionStart`in r&&_s(r)?r={start:r.selectionStart,end:r.selectionEnd}:(r=(r.ownerDocument&&r.ownerDocument.defaultView||window).getSelection(),r={anchorNode:r.anchorNode,anchorOffset:r.anchorOffset,focusNode:r.focusNode,focusOffset:r.focusOffset}),xs&&ds(xs,r)||(xs=r,r=t6(bs,`onSelect`),0<r.length&&(t=new ua(`onSelect`,`select`,null,t,n),e.push({event:t,listeners:r}),t.target=ys)))}function ws(e,t){var n={};return n[e.toLowerCase()]=t.toLowerCase(),n[`Webkit`+e]=`webkit`+t,n[`Moz`+e]=`moz`+t,n}var Ts={animationend:ws(`Animation`,`AnimationEnd`),animationiteration:ws(`Animation`,`AnimationIteration`),animationstart:ws(`Animation`,`AnimationStart`),transitionrun:ws(`Transition`,`TransitionRun`),transitionstart:ws(`Transition`,`TransitionStart`),transitioncancel:ws(`Transition`,`TransitionCancel`),transitionend:ws(`Transition`,`TransitionEnd`)},Es={},ec={};Ti&&(ec=document.createElement(`div`).style,`AnimationEvent`in window||(delete Ts.animationend.animation,delete Ts.animationiteration.animation,delete Ts.animationstart.animation),`TransitionEvent`in window||delete Ts.transitionend.transition);function tc(e){if(Es[e])return Es[e];if(!Ts[e])return e;var t=Ts[e],n;for(n in t)if(t.hasOwnProperty(n)&&n in ec)return Es[e]=t[n];return e}var nc=tc(`animationend`),rc=tc(`animationiteration`),ic=tc(`animationstart`),ac=tc(`transitionrun`),oc=tc(`transitionstart`),sc=tc(`transitioncancel`),cc=tc(`transitionend`),lc=new Map,uc=`abort auxClick beforeToggle cancel canPlay canPlayThrough click close contextMenu copy cut drag dragEnd dragEnter dragExit dragLeave dragOver dragStart drop durationChange emptied encrypted ended error fullscreenChange fullscreenError gotPointerCapture input invalid keyDown keyPress keyUp load loadedData loadedMetadata loadStart lostPointerCapture mouseDown mouseMove mouseOut mouseOver mouseUp paste pause play playing pointerCancel pointerDown pointerMove pointerOut pointerOver pointerUp progress rateChange reset resize seeked seeking stalled submit suspend timeUpdate touchCancel touchEnd touchStart volumeChange scroll toggle touchMove waiting wheel`.split(` `);uc.push(`scrollEnd`);function dc(e,t){lc.set(e,t),mr(t,[e])}var fc=0;function pc(e,t){if(e.name!=null&&e.name!==`auto`)return e.name;if(t.autoName!==null)return t.autoName;e=o2.identifierPrefix;var n=fc++;return e=`_`+e+`t_`+n.toString(32)+`_`,t.autoName=e}function mc(e){if(e==null||typeof e==`string`)return e;var t=null,n=m2;if(n!==null)for(var r=0;r<n.length;r++){var i=e[n[r]];if(i!=null){if(i===`none`)return`none`;t=t==null?i:t+(` `+i)}}return t??e.default}function hc(e,t){return e=mc(e),(t=mc(t))==null?e===`auto`?null:e:t===`auto`?null:t}var gc=typeof reportError==`function`?reportError:function(e){if(typeof window==`object`&&typeof window.ErrorEvent==`function`){var t=new window.ErrorEvent(`error`,{bubbles:!0,cancelable:!0,message:typeof e==`object`&&e&&typeof e.message==`string`?String(e.message):String(e),error:e});if(!window.dispatchEvent(t))return}else if(typeof process==`object`&&typeof process.emit==`function`){process.emit(`uncaughtException`,e);return}console.error(e)},_c=[],vc=0,yc=0;function bc(){for(var e=vc,t=yc=vc=0;t<e;){var n=_c[t];_c[t++]=null;var r=_c[t];_c[t++]=null;var i=_c[t];_c[t++]=null;var a=_c[t];if(_c[t++]=null,r!==null&&i!==null){var o=r.pending;o===null?i.next=i:(i.next=o.next,o.next=i),r.pending=i}a!==0&&wc(n,i,a)}}function xc(e,t,n,r){_c[vc++]=e,_c[vc++]=t,_c[vc++]=n,_c[vc++]=r,yc|=r,e.lanes|=r,(e=e.alternate)!==null&&(e.lanes|=r)}function Sc(e,t,n,r){return xc(e,t,n,r),Tc(e)}function Cc(e,t){return xc(e,null,null,t),Tc(e)}function wc(e,t,n){e.lanes|=n;var r=e.alternate;r!==null&&(r.lanes|=n);for(var i=!1,a=e.return;a!==null;)a.childLanes|=n,(r=a.alternate)!==null&&(r.childLanes|=n),a.tag===22&&((e=a.stateNode)===null||e._visibility&1||(i=!0)),e=a,a=a.return;return e.tag===3?(a=e.stateNode,i&&t!==null&&(i=31-en(n),e=a.hiddenUpdates,(r=e[i])===null?e[i]=[t]:r.push(t),t.lane=n|536870912),a):null}function Tc(e){if(50<h2)throw h2=0,g2=null,Error(i(185));for(var t=e.return;t!==null;)e=t,t=e.return;return e.tag===3?e.stateNode:null}var Ec={};function el(e,t,n,r){this.tag=e,this.key=n,this.sibling=this.child=this.return=this.stateNode=this.type=this.elementType=null,this.index=0,this.refCleanup=this.ref=null,this.pendingProps=t,this.dependencies=this.memoizedState=this.updateQueue=this.memoizedProps=null,this.mode=r,this.subtreeFlags=this.flags=0,this.deletions=null,this.childLanes=this.lanes=0,this.alternate=null}function tl(e,t,n,r){return new el(e,t,n,r)}function nl(e){return!(!(e=e.prototype)||!e.isReactComponent)}function rl(e,t){var n=e.alternate;return n===null?(n=tl(e.tag,t,e.key,e.mode),n.elementType=e.elementType,n.type=e.type,n.stateNode=e.stateNode,n.alternate=e,e.alternate=n):(n.pendingProps=t,n.type=e.type,n.flags=0,n.subtreeFlags=0,n.deletions=null),n.flags=e.flags&0x47f00000,n.childLanes=e.childLanes,n.lanes=e.lanes,n.child=e.child,n.memoizedProps=e.memoizedProps,n.memoizedState=e.memoizedState,n.updateQueue=e.updateQueue,t=e.dependencies,n.dependencies=t===null?null:{lanes:t.lanes,firstContext:t.firstContext},n.sibling=e.sibling,n.index=e.index,n.ref=e.ref,n.refCleanup=e.refCleanup,n}function il(e,t){e.flags&=0x47f00002;var n=e.alternate;return n===null?(e.childLanes=0,e.lanes=t,e.child=null,e.subtreeFlags=0,e.memoizedProps=null,e.memoizedState=null,e.updateQueue=null,e.dependencies=null,e.stateNode=null):(e.childLanes=n.childLanes,e.lanes=n.lanes,e.child=n.child,e.subtreeFlags=0,e.deletions=null,e.memoizedProps=n.memoizedProps,e.memoizedState=n.memoizedState,e.updateQueue=n.updateQueue,e.type=n.type,t=n.dependencies,e.dependencies=t===null?null:{lanes:t.lanes,firstContext:t.firstContext}),e}function al(e,t,n,r,a,o){var s=0;if(typeof(r=e)==`function`)nl(r)&&(s=1);else if(typeof r==`string`)s=function(e,t,n){if(n===1||t.itemProp!=null)return!1;switch(e){case`meta`:case`title`:return!0;case`style`:if(typeof t.precedence!=`string`||typeof t.href!=`string`||t.href===``)break;return!0;case`link`:if(typeof t.rel!=`string`||typeof t.href!=`string`||t.href===``||t.onLoad||t.onError)break;return t.rel!==`stylesheet`||(e=t.disabled,typeof t.precedence==`string`&&e==null);case`script`:if(t.async&&typeof t.async!=`function`&&typeof t.async!=`symbol`&&!t.onLoad&&!t.onError&&t.src&&typeof t.src==`string`)return!0}return!1}(e,n,Se.current)?26:e===`html`||e===`head`||e===`body`?27:5;else e:switch(r){case se:return e=tl(31,n,t,a),e.elementType=se,e.lanes=o,e;case O:return ol(n.children,a,o,t);case te:s=8,a|=24;break;case k:return e=tl(12,n,t,a|2),e.elementType=k,e.lanes=o,e;case re:return e=tl(13,n,t,a),e.elementType=re,e.lanes=o,e;case ie:return e=tl(19,n,t,a),e.elementType=ie,e.lanes=o,e;case ce:case ue:return e=a|32,e=tl(30,n,t,e),e.elementType=ue,e.lanes=o,e.stateNode={autoName:null,paired:null,clones:null,ref:null},e;default:if(typeof r==`object`&&r)switch(r.$$typeof){case j:s=10;break e;case A:s=9;break e;case ne:s=11;break e;case ae:s=14;break e;case oe:s=16,r=null;break e}s=29,n=Error(i(130,e===null?`null`:typeof e,``)),r=null}return t=tl(s,n,t,a),t.elementType=e,t.type=r,t.lanes=o,t}function ol(e,t,n,r){return e=tl(7,e,r,t),e.lanes=n,e}function sl(e,t,n){return e=tl(6,e,null,t),e.lanes=n,e}function cl(e){var t=tl(18,null,null,0);return t.stateNode=e,t}function ll(e,t,n){return t=tl(4,e.children===null?[]:e.children,e.key,t),t.lanes=n,t.stateNode={containerInfo:e.containerInfo,pendingChildren:null,implementation:e.implementation},t}var ul=new WeakMap;function dl(e,t){if(typeof e==`object`&&e){var n=ul.get(e);return n===void 0?(t={value:e,source:t,stack:lt(t)},ul.set(e,t),t):n}return{value:e,source:t,stack:lt(t)}}var fl=[],pl=0,ml=null,hl=0,gl=[],_l=0,vl=null,yl=1,bl=``;function xl(e,t){fl[pl++]=hl,fl[pl++]=ml,ml=e,hl=t}function Sl(e,t,n){gl[_l++]=yl,gl[_l++]=bl,gl[_l++]=vl,vl=e;var r=yl;e=bl;var i=32-en(r)-1;r&=~(1<<i),n+=1;var a=32-en(t)+i;if(30<a){var o=i-i%5;a=(r&(1<<o)-1).toString(32),r>>=o,i-=o,yl=1<<32-en(t)+i|n<<i|r,bl=a+e}else yl=1<<a|n<<i|r,bl=e}function Cl(e){e.return!==null&&(xl(e,1),Sl(e,1,0))}function wl(e){for(;e===ml;)ml=fl[--pl],fl[pl]=null,hl=fl[--pl],fl[pl]=null;for(;e===vl;)vl=gl[--_l],gl[_l]=null,bl=gl[--_l],gl[_l]=null,yl=gl[--_l],gl[_l]=null}function Tl(e,t){gl[_l++]=yl,gl[_l++]=bl,gl[_l++]=vl,yl=t.id,bl=t.overflow,vl=e}var El=null,I=null,L=!1,eu=null,tu=!1,nu=Error(i(519));function ru(e){throw cu(dl(Error(i(418,1<arguments.length&&arguments[1]!==void 0&&arguments[1]?`text`:`HTML`,``)),e)),nu}function iu(e){var t=e.stateNode,n=e.type,r=e.memoizedProps;switch(t[Cn]=e,t[wn]=r,n){case`dialog`:Q(`cancel`,t),Q(`close`,t);break;case`iframe`:case`object`:case`embed`:Q(`load`,t);break;case`video`:case`audio`:for(n=0;n<y3.length;n++)Q(y3[n],t);break;case`source`:Q(`error`,t);break;case`img`:case`image`:case`link`:Q(`error`,t),Q(`load`,t);break;case`details`:Q(`toggle`,t);break;case`input`:Q(`invalid`,t),ri(t,r.value,r.defaultValue,r.checked,r.defaultChecked,r.type,r.name,!0);break;case`select`:Q(`invalid`,t);break;case`textarea`:Q(`invalid`,t),si(t,r.value,r.defaultValue,r.children)}typeof(n=r.children)!=`string`&&typeof n!=`number`&&typeof n!=`bigint`||t.textContent===``+n||!0===r.suppressHydrationWarning||s6(t.textContent,n)?(r.popover!=null&&(Q(`beforetoggle`,t),Q(`toggle`,t)),r.onScroll!=null&&Q(`scroll`,t),r.onScrollEnd!=null&&Q(`scrollend`,t),r.onClick!=null&&(t.onclick=gi),t=!0):t=!1,t||ru(e,!0)}function au(e){for(El=e.return;El;)switch(El.tag){case 5:case 31:case 13:tu=!1;return;case 27:case 3:tu=!0;return;default:El=El.return}}function ou(e){if(e!==El)return!1;if(!L)return au(e),L=!0,!1;var t=e.tag,n;if((n=t!==3&&t!==27)&&((n=t===5)&&(n=e.type,n=n===`form`||n===`button`||y6(e.type,e.memoizedProps)),n=!n),n&&I&&ru(e),au(e),t===13){if(e=e.memoizedState,!(e=e===null?null:e.dehydrated))throw Error(i(317));I=p8(e)}else if(t===31){if(e=e.memoizedState,!(e=e===null?null:e.dehydrated))throw Error(i(317));I=p8(e)}else t===27?(t=I,eb(e.type)?(e=f8,f8=null,I=e):I=t):I=El?d8(e.stateNode.nextSibling):null;return!0}function su(){I=El=null,L=!1}function R(){var e=eu;return e!==null&&(Ty===null?Ty=e:Ty.push.apply(Ty,e),eu=null),e}function cu(e){eu===null?eu=[e]:eu.push(e)}var lu=be(null),uu=null,du=null;function fu(e,t,n){P(lu,t._currentValue),t._currentValue=n}function pu(e){e._currentValue=lu.current,xe(lu)}function mu(e,t,n){for(;e!==null;){var r=e.alternate;if((e.childLanes&t)===t?r!==null&&(r.childLanes&t)!==t&&(r.childLanes|=t):(e.childLanes|=t,r!==null&&(r.childLanes|=t)),e===n)break;e=e.return}}function hu(e,t,n,r){var a=e.child;for(a!==null&&(a.return=e);a!==null;){var o=a.dependencies;if(o!==null){var s=a.child;o=o.firstContext;e:for(;o!==null;){var c=o;o=a;for(var l=0;l<t.length;l++)if(c.context===t[l]){o.lanes|=n,(c=o.alternate)!==null&&(c.lanes|=n),mu(o.return,n,e),r||(s=null);break e}o=c.next}}else if(a.tag===18){if((s=a.return)===null)throw Error(i(341));s.lanes|=n,(o=s.alternate)!==null&&(o.lanes|=n),mu(s,n,e),s=null}else a.tag===13&&a.memoizedState!==null&&a.memoizedState.dehydrated===null?(a.lanes|=n,(s=a.alternate)!==null&&(s.lanes|=n),mu(a.return,n,e),s=a.child,s=s===null?null:s.sibling):s=a.child;if(s!==null)s.return=a;else for(s=a;s!==null;){if(s===e){s=null;break}if((a=s.sibling)!==null){a.return=s.return,s=a;break}s=s.return}a=s}}function gu(e,t,n,r){e=null;for(var a=t,o=!1;a!==null;){if(!o){if(a.flags&524288)o=!0;else if(a.flags&262144)break}if(a.tag===10){var s=a.alternate;if(s===null)throw Error(i(387));if((s=s.memoizedProps)!==null){var c=a.type;us(a.pendingProps.value,s.value)||(e===null?e=[c]:e.push(c))}}else if(a===Te.current){if((s=a.alternate)===null)throw Error(i(387));s.memoizedState.memoizedState!==a.memoizedState.memoizedState&&(e===null?e=[Cx]:e.push(Cx))}a=a.return}return e!==null&&hu(t,e,n,r),t.flags|=262144,e!==null}function _u(e){for(e=e.firstContext;e!==null;){if(!us(e.context._currentValue,e.memoizedValue))return!0;e=e.next}return!1}function vu(e){uu=e,du=null,(e=e.dependencies)!==null&&(e.firstContext=null)}function yu(e){return xu(uu,e)}function bu(e,t){return uu===null&&vu(e),xu(e,t)}function xu(e,t){var n=t._currentValue;if(t={context:t,memoizedValue:n,next:null},du===null){if(e===null)throw Error(i(308));du=t,e.dependencies={lanes:0,firstContext:t},e.flags|=524288}else du=du.next=t;return n}var Su=typeof AbortController<`u`?AbortController:function(){var e=[],t=this.signal={aborted:!1,addEventListener:function(t,n){e.push(n)}};this.abort=function(){t.aborted=!0,e.forEach(function(e){return e()})}},Cu=t.unstable_scheduleCallback,wu=t.unstable_NormalPriority,Tu={$$typeof:j,Consumer:null,Provider:null,_currentValue:null,_currentValue2:null,_threadCount:0};function Eu(){return{controller:new Su,data:new Map,refCount:0}}function ed(e){e.refCount--,e.refCount===0&&Cu(wu,function(){e.controller.abort()})}function td(e,t){if(e.pendingLanes&4194048){var n=e.transitionTypes;for(n===null&&(n=e.transitionTypes=[]),e=0;e<t.length;e++){var r=t[e];n.indexOf(r)===-1&&n.push(r)}}}var nd=null,rd=null,id=0,ad=0,od=null;function sd(){if(--id===0&&(nd=null,rd!==null)){od!==null&&(od.status=`fulfilled`);var e=rd;rd=null,ad=0,od=null;for(var t=0;t<e.length;t++)(0,e[t])()}}function cd(e,t){var n=[],r={status:`pending`,value:null,reason:null,then:function(e){n.push(e)}};return e.then(function(){r.status=`fulfilled`,r.value=t;for(var e=0;e<n.length;e++)(0,n[e])(t)},function(e){for(r.status=`rejected`,r.reason=e,e=0;e<n.length;e++)(0,n[e])(void 0)}),r}var ld=M.S;M.S=function(e,t){if(t2=ht(),typeof t==`object`&&t&&typeof t.then==`function`&&function(e,t){if(rd===null){var n=rd=[];id=0,ad=h3(),od={status:`pending`,value:void 0,then:function(e){n.push(e)}}}return id++,t.then(sd,sd),t}(e,t),nd!==null)for(var n=n3;n!==null;)td(n,nd),n=n.next;if((n=e.types)!==null){for(var r=n3;r!==null;)td(r,n),r=r.next;if(ad!==0){(r=nd)===null&&(r=nd=[]);for(var i=0;i<n.length;i++){var a=n[i];r.indexOf(a)===-1&&r.push(a)}}}ld!==null&&ld(e,t)};var ud=be(null);function z(){var e=ud.current;return e===null?q.pooledCache:e}function B(e,t){t===null?P(ud,ud.current):P(ud,t.pool)}function dd(){var e=z();return e===null?null:{parent:Tu._currentValue,pool:e}}var fd=Error(i(460)),pd=Error(i(474)),md=Error(i(542)),V={then:function(){}};function hd(e){return(e=e.status)===`fulfilled`||e===`rejected`}function gd(e,t,n){switch((n=e[n])===void 0?e.push(t):n!==t&&(t.then(gi,gi),t=n),t.status){case`fulfilled`:return t.value;case`rejected`:throw e=t.reason,bd(e),e===void 0&&!(`reason`in t)?Error(i(600)):e;default:if(typeof t.status==`string`)t.then(gi,gi);else{if((e=q)!==null&&100<e.shellSuspendCounter)throw Error(i(482));e=t,e.status=`pending`,e.then(function(e){if(t.status===`pending`){var n=t;n.status=`fulfilled`,n.value=e}},function(e){if(t.status===`pending`){var n=t;n.status=`rejected`,n.reason=e}})}switch(t.status){case`fulfilled`:return t.value;case`rejected`:throw e=t.reason,bd(e),e}throw vd=t,fd}}function _d(e){try{return(0,e._init)(e._payload)}catch(e){throw typeof e==`object`&&e&&typeof e.then==`function`?(vd=e,fd):e}}var vd=null;function yd(){if(vd===null)throw Error(i(459));var e=vd;return vd=null,e}function bd(e){if(e===fd||e===md)throw Error(i(483))}var xd=null,Sd=0;function Cd(e){var t=Sd;return Sd+=1,xd===null&&(xd=[]),gd(xd,e,t)}function wd(e,t){t=t.props.ref,e.ref=t===void 0?null:t}function Td(e,t){throw t.$$typeof===E?Error(i(525)):(e=Object.prototype.toString.call(t),Error(i(31,e===`[object Object]`?`object with keys {`+Object.keys(t).join(`, `)+`}`:e)))}function Ed(e){function t(t,n){if(e){var r=t.deletions;r===null?(t.deletions=[n],t.flags|=16):r.push(n)}}function n(n,r){if(!e)return null;for(;r!==null;)t(n,r),r=r.sibling;return null}function r(e){for(var t=new Map;e!==null;)e.key===null?t.set(e.index,e):t.set(e.key,e),e=e.sibling;return t}function a(e,t){return e=rl(e,t),e.index=0,e.sibling=null,e}function o(t,n,r){return t.index=r,e?(r=t.alternate)===null?(t.flags|=0x8000002,n):(r=r.index)<n?(t.flags|=2,n):r:(t.flags|=1048576,n)}function s(t){return e&&t.alternate===null&&(t.flags|=0x8000002),t}function c(e,t,n,r){return t=t===null||t.tag!==6?sl(n,e.mode,r):a(t,n),t.return=e,t}function l(e,t,n,r){var i=n.type;return i===O?(e=d(e,t,n.props.children,r,n.key),wd(e,n),e):(t=t!==null&&(t.elementType===i||typeof i==`object`&&i&&i.$$typeof===oe&&_d(i)===t.type)?a(t,n.props):al(n.type,n.key,n.props,null,e.mode,r),wd(t,n),t.return=e,t)}function u(e,t,n,r){return t=t===null||t.tag!==4||t.stateNode.containerInfo!==n.containerInfo||t.stateNode.implementation!==n.implementation?ll(n,e.mode,r):a(t,n.children||[]),t.return=e,t}function d(e,t,n,r,i){return t=t===null||t.tag!==7?ol(n,e.mode,r,i):a(t,n),t.return=e,t}function f(e,t,n){if(typeof t==`string`&&t!==``||typeof t==`number`||typeof t==`bigint`)return t=sl(``+t,e.mode,n),t.return=e,t;if(typeof t==`object`&&t){switch(t.$$typeof){case ee:return n=al(t.type,t.key,t.props,null,e.mode,n),wd(n,t),n.return=e,n;case D:return t=ll(t,e.mode,n),t.return=e,t;case oe:return t=_d(t),f(e,t,n)}if(ge(t)||pe(t))return t=ol(t,e.mode,n,null),t.return=e,t;if(typeof t.then==`function`)return f(e,Cd(t),n);if(t.$$typeof===j)return f(e,bu(e,t),n);Td(e,t)}return null}function p(e,t,n,r){var i=t===null?null:t.key;if(typeof n==`string`&&n!==``||typeof n==`number`||typeof n==`bigint`)return i===null?c(e,t,``+n,r):null;if(typeof n==`object`&&n){switch(n.$$typeof){case ee:return n.key===i?l(e,t,n,r):null;case D:return n.key===i?u(e,t,n,r):null;case oe:return n=_d(n),p(e,t,n,r)}if(ge(n)||pe(n))return i===null?d(e,t,n,r,null):null;if(typeof n.then==`function`)return p(e,t,Cd(n),r);if(n.$$typeof===j)return p(e,t,bu(e,n),r);Td(e,n)}return null}function m(e,t,n,r,i){if(typeof r==`string`&&r!==``||typeof r==`number`||typeof r==`bigint`)return e=e.get(n)||null,c(t,e,``+r,i);if(typeof r==`object`&&r){switch(r.$$typeof){case ee:return e=e.get(r.key===null?n:r.key)||null,l(t,e,r,i);case D:return e=e.get(r.key===null?n:r.key)||null,u(t,e,r,i);case oe:return r=_d(r),m(e,t,n,r,i)}if(ge(r)||pe(r))return e=e.get(n)||null,d(t,e,r,i,null);if(typeof r.then==`function`)return m(e,t,n,Cd(r),i);if(r.$$typeof===j)return m(e,t,n,bu(t,r),i);Td(t,r)}return null}function h(c,l,u,d){if(typeof u==`object`&&u&&u.type===O&&u.key===null&&u.props.ref===void 0&&(u=u.props.children),typeof u==`object`&&u){switch(u.$$typeof){case ee:e:{for(var g=u.key;l!==null;){if(l.key===g){if((g=u.type)===O){if(l.tag===7){n(c,l.sibling),d=a(l,u.props.children),wd(d,u),d.return=c,c=d;break e}}else if(l.elementType===g||typeof g==`object`&&g&&g.$$typeof===oe&&_d(g)===l.type){n(c,l.sibling),d=a(l,u.props),wd(d,u),d.return=c,c=d;break e}n(c,l);break}t(c,l),l=l.sibling}d=u.type===O?ol(u.props.children,c.mode,d,u.key):al(u.type,u.key,u.props,null,c.mode,d),wd(d,u),d.return=c,c=d}return s(c);case D:e:{for(g=u.key;l!==null;){if(l.key===g){if(l.tag===4&&l.stateNode.containerInfo===u.containerInfo&&l.stateNode.implementation===u.implementation){n(c,l.sibling),d=a(l,u.children||[]),d.return=c,c=d;break e}n(c,l);break}t(c,l),l=l.sibling}d=ll(u,c.mode,d),d.return=c,c=d}return s(c);case oe:return u=_d(u),h(c,l,u,d)}if(ge(u))return function(i,a,s,c){for(var l=null,u=null,d=a,h=a=0,g=null;d!==null&&h<s.length;h++){d.index>h?(g=d,d=null):g=d.sibling;var _=p(i,d,s[h],c);if(_===null){d===null&&(d=g);break}e&&d&&_.alternate===null&&t(i,d),a=o(_,a,h),u===null?l=_:u.sibling=_,u=_,d=g}if(h===s.length)return n(i,d),L&&xl(i,h),l;if(d===null){for(;h<s.length;h++)(d=f(i,s[h],c))!==null&&(a=o(d,a,h),u===null?l=d:u.sibling=d,u=d);return L&&xl(i,h),l}for(d=r(d);h<s.length;h++)(g=m(d,i,h,s[h],c))!==null&&(e&&(_=g.alternate)!==null&&d.delete(_.key===null?h:_.key),a=o(g,a,h),u===null?l=g:u.sibling=g,u=g);return e&&d.forEach(function(e){return t(i,e)}),L&&xl(i,h),l}(c,l,u,d);if(pe(u)){if(typeof(g=pe(u))!=`function`)throw Error(i(150));return u=g.call(u),function(a,s,c,l){if(c==null)throw Error(i(151));for(var u=null,d=null,h=s,g=s=0,_=null,v=c.next();h!==null&&!v.done;g++,v=c.next()){h.index>g?(_=h,h=null):_=h.sibling;var y=p(a,h,v.value,l);if(y===null){h===null&&(h=_);break}e&&h&&y.alternate===null&&t(a,h),s=o(y,s,g),d===null?u=y:d.sibling=y,d=y,h=_}if(v.done)return n(a,h),L&&xl(a,g),u;if(h===null){for(;!v.done;g++,v=c.next())(v=f(a,v.value,l))!==null&&(s=o(v,s,g),d===null?u=v:d.sibling=v,d=v);return L&&xl(a,g),u}for(h=r(h);!v.done;g++,v=c.next())(v=m(h,a,g,v.value,l))!==null&&(e&&(_=v.alternate)!==null&&h.delete(_.key===null?g:_.key),s=o(v,s,g),d===null?u=v:d.sibling=v,d=v);return e&&h.forEach(function(e){return t(a,e)}),L&&xl(a,g),u}(c,l,u,d)}if(typeof u.then==`function`)return h(c,l,Cd(u),d);if(u.$$typeof===j)return h(c,l,bu(c,u),d);Td(c,u)}return typeof u==`string`&&u!==``||typeof u==`number`||typeof u==`bigint`?(u=``+u,l!==null&&l.tag===6?(n(c,l.sibling),d=a(l,u)):(n(c,l),d=sl(u,c.mode,d)),d.return=c,c=d,s(c)):n(c,l)}return function(e,t,n,r){try{Sd=0;var i=h(e,t,n,r);return xd=null,i}catch(t){if(t===fd||t===md)throw t;var a=tl(29,t,null,e.mode);return a.lanes=r,a.return=e,a}}}var ef=Ed(!0),tf=Ed(!1),nf=!1;function rf(e){e.updateQueue={baseState:e.memoizedState,firstBaseUpdate:null,lastBaseUpdate:null,shared:{pending:null,lanes:0,hiddenCallbacks:null},callbacks:null}}function af(e,t){e=e.updateQueue,t.updateQueue===e&&(t.updateQueue={baseState:e.baseState,firstBaseUpdate:e.firstBaseUpdate,lastBaseUpdate:e.lastBaseUpdate,shared:e.shared,callbacks:null})}function of(e){return{lane:e,tag:0,payload:null,callback:null,next:null}}function sf(e,t,n){var r=e.updateQueue;if(r===null)return null;if(r=r.shared,K&2){var i=r.pending;return i===null?t.next=t:(t.next=i.next,i.next=t),r.pending=t,t=Tc(e),wc(e,null,n),t}return xc(e,r,t,n),Tc(e)}function cf(e,t,n){if((t=t.updateQueue)!==null&&(t=t.shared,n&4194048)){var r=t.lanes;r&=e.pendingLanes,n|=r,t.lanes=n,gn(e,n)}}function lf(e,t){var n=e.updateQueue,r=e.alternate;if(r!==null&&(r=r.updateQueue,n===r)){var i=null,a=null;if((n=n.firstBaseUpdate)!==null){do{var o={lane:n.lane,tag:n.tag,payload:n.payload,callback:null,next:null};a===null?i=a=o:a=a.next=o,n=n.next}while(n!==null);a===null?i=a=t:a=a.next=t}else i=a=t;n={baseState:r.baseState,firstBaseUpdate:i,lastBaseUpdate:a,shared:r.shared,callbacks:r.callbacks},e.updateQueue=n}else(e=n.lastBaseUpdate)===null?n.firstBaseUpdate=t:e.next=t,n.lastBaseUpdate=t}var uf=!1;function df(){if(uf){var e=od;if(e!==null)throw e}}function ff(e,t,n,r){uf=!1;var i=e.updateQueue;nf=!1;var a=i.firstBaseUpdate,o=i.lastBaseUpdate,s=i.shared.pending;if(s!==null){i.shared.pending=null;var c=s,l=c.next;c.next=null,o===null?a=l:o.next=l,o=c;var u=e.alternate;u!==null&&(u=u.updateQueue,(s=u.lastBaseUpdate)!==o&&(s===null?u.firstBaseUpdate=l:s.next=l,u.lastBaseUpdate=c))}if(a!==null){var d=i.baseState;o=0,u=l=c=null,s=a;do{var f=s.lane&-536870913,p=f!==s.lane;if(p?(Y&f)===f:(r&f)===f){f!==0&&f===ad&&(uf=!0),u!==null&&(u=u.next={lane:0,tag:s.tag,payload:s.payload,callback:null,next:null});e:{var m=e,h=s;f=t;var g=n;switch(h.tag){case 1:if(typeof(m=h.payload)==`function`){d=m.call(g,d,f);break e}d=m;break e;case 3:m.flags=m.flags&-65537|128;case 0:if(m=h.payload,(f=typeof m==`function`?m.call(g,d,f):m)==null)break e;d=T({},d,f);break e;case 2:nf=!0}}(f=s.callback)!==null&&(e.flags|=64,p&&(e.flags|=8192),(p=i.callbacks)===null?i.callbacks=[f]:p.push(f))}else p={lane:f,tag:s.tag,payload:s.payload,callback:s.callback,next:null},u===null?(l=u=p,c=d):u=u.next=p,o|=f;if((s=s.next)===null){if((s=i.shared.pending)===null)break;p=s,s=p.next,p.next=null,i.lastBaseUpdate=p,i.shared.pending=null}}while(1);u===null&&(c=d),i.baseState=c,i.firstBaseUpdate=l,i.lastBaseUpdate=u,a===null&&(i.shared.lanes=0),yy|=o,e.lanes=o,e.memoizedState=d}}function pf(e,t){if(typeof e!=`function`)throw Error(i(191,e));e.call(t)}function mf(e,t){var n=e.callbacks;if(n!==null)for(e.callbacks=null,e=0;e<n.length;e++)pf(n[e],t)}var hf=be(null),gf=be(0);function _f(e,t){e=_y,P(gf,e),P(hf,t),_y=e|t.baseLanes}function vf(){P(gf,_y),P(hf,hf.current)}function yf(){_y=gf.current,xe(hf),xe(gf)}var bf=be(null),xf=null;function Sf(e){var t=e.alternate;P(ep,ep.current&1),P(bf,e),xf===null&&(t===null||hf.current!==null||t.memoizedState!==null)&&(xf=e)}function Cf(e){P(ep,ep.current),P(bf,e),xf===null&&(xf=e)}function wf(e){e.tag===22?(P(ep,ep.current),P(bf,e),xf===null&&(xf=e)):Tf()}function Tf(){P(ep,ep.current),P(bf,bf.current)}function Ef(e){xe(bf),xf===e&&(xf=null),xe(ep)}var ep=be(0);function tp(e,t){P(bf,bf.current),P(ep,t)}function np(e){xe(ep),xe(bf),xf===e&&(xf=null)}function rp(e){for(var t=e;t!==null;){if(t.tag===13){var n=t.memoizedState;if(n!==null&&((n=n.dehydrated)===null||c8(n)||l8(n)))return t}else if(t.tag===19&&t.memoizedProps.revealOrder!==`independent`){if(t.flags&128)return t}else if(t.child!==null){t.child.return=t,t=t.child;continue}if(t===e)break;for(;t.sibling===null;){if(t.return===null||t.return===e)return null;t=t.return}t.sibling.return=t.return,t=t.sibling}return null}var ip=0,H=null,U=null,ap=null,op=!1,sp=!1,cp=!1,lp=0,up=0,dp=null,fp=0;function pp(){throw Error(i(321))}function mp(e,t){if(t===null)return!1;for(var n=0;n<t.length&&n<e.length;n++)if(!us(e[n],t[n]))return!1;return!0}function hp(e,t,n,r,i,a){return ip=a,H=t,t.memoizedState=null,t.updateQueue=null,t.lanes=0,M.H=e===null||e.memoizedState===null?ig:ag,cp=!1,a=n(r,i),cp=!1,sp&&(a=_p(t,n,r,i)),gp(e),a}function gp(e){M.H=rg;var t=U!==null&&U.next!==null;if(ip=0,ap=U=H=null,op=!1,up=0,dp=null,t)throw Error(i(300));e===null||Sg||(e=e.dependencies)!==null&&_u(e)&&(Sg=!0)}function _p(e,t,n,r){H=e;var a=0;do{if(sp&&(dp=null),up=0,sp=!1,25<=a)throw Error(i(301));if(a+=1,ap=U=null,e.updateQueue!=null){var o=e.updateQueue;o.lastEffect=null,o.events=null,o.stores=null,o.memoCache!=null&&(o.memoCache.index=0)}M.H=og,o=t(n,r)}while(sp);return o}function vp(){var e=M.H,t=e.useState()[0];return t=typeof t.then==`function`?Tp(t):t,e=e.useState()[0],(U===null?null:U.memoizedState)!==e&&(H.flags|=1024),t}function yp(){var e=lp!==0;return lp=0,e}function bp(e,t,n){t.updateQueue=e.updateQueue,t.flags&=-2053,e.lanes&=~n}function xp(e){if(op){for(e=e.memoizedState;e!==null;){var t=e.queue;t!==null&&(t.pending=null),e=e.next}op=!1}ip=0,ap=U=H=null,sp=!1,up=lp=0,dp=null}function Sp(){var e={memoizedState:null,baseState:null,baseQueue:null,queue:null,next:null};return ap===null?H.memoizedState=ap=e:ap=ap.next=e,ap}function Cp(){if(U===null){var e=H.alternate;e=e===null?null:e.memoizedState}else e=U.next;var t=ap===null?H.memoizedState:ap.next;if(t!==null)ap=t,U=e;else{if(e===null)throw H.alternate===null?Error(i(467)):Error(i(310));U=e,e={memoizedState:U.memoizedState,baseState:U.baseState,baseQueue:U.baseQueue,queue:U.queue,next:null},ap===null?H.memoizedState=ap=e:ap=ap.next=e}return ap}function wp(){return{lastEffect:null,events:null,stores:null,memoCache:null}}function Tp(e){var t=up;return up+=1,dp===null&&(dp=[]),e=gd(dp,e,t),t=H,(ap===null?t.memoizedState:ap.next)===null&&(t=t.alternate,M.H=t===null||t.memoizedState===null?ig:ag),e}function Ep(e){if(typeof e==`object`&&e){if(typeof e.then==`function`)return Tp(e);if(e.$$typeof===de)return;if(e.$$typeof===j)return yu(e)}throw Error(i(438,String(e)))}function em(e){var t=null,n=H.updateQueue;if(n!==null&&(t=n.memoCache),t==null){var r=H.alternate;r!==null&&(r=r.updateQueue)!==null&&(r=r.memoCache)!=null&&(t={data:r.data.map(function(e){return e.slice()}),index:0})}if(t??={data:[],index:0},n===null&&(n=wp(),H.updateQueue=n),n.memoCache=t,(n=t.data[t.index])===void 0)for(n=t.data[t.index]=Array(e),r=0;r<e;r++)n[r]=le;return t.index++,n}function tm(e,t){return typeof t==`function`?t(e):t}function nm(e){return rm(Cp(),U,e)}function rm(e,t,n){var r=e.queue;if(r===null)throw Error(i(311));r.lastRenderedReducer=n;var a=e.baseQueue,o=r.pending;if(o!==null){if(a!==null){var s=a.next;a.next=o.next,o.next=s}t.baseQueue=a=o,r.pending=null}if(o=e.baseState,a===null)e.memoizedState=o;else{t=a.next;var c=s=null,l=null,u=t,d=!1;do{var f=u.lane&-536870913;if(f===u.lane?(ip&f)===f:(Y&f)===f){var p=u.revertLane;if(p===0)l!==null&&(l=l.next={lane:0,revertLane:0,gesture:null,action:u.action,hasEagerState:u.hasEagerState,eagerState:u.eagerState,next:null}),f===ad&&(d=!0);else if((ip&p)===p){u=u.next,p===ad&&(d=!0);continue}else f={lane:0,revertLane:u.revertLane,gesture:null,action:u.action,hasEagerState:u.hasEagerState,eagerState:u.eagerState,next:null},l===null?(c=l=f,s=o):l=l.next=f,H.lanes|=p,yy|=p;f=u.action,cp&&n(o,f),o=u.hasEagerState?u.eagerState:n(o,f)}else p={lane:f,revertLane:u.revertLane,gesture:u.gesture,action:u.action,hasEagerState:u.hasEagerState,eagerState:u.eagerState,next:null},l===null?(c=l=p,s=o):l=l.next=p,H.lanes|=f,yy|=f;u=u.next}while(u!==null&&u!==t);if(l===null?s=o:l.next=c,!us(o,e.memoizedState)&&(Sg=!0,d&&(n=od)!==null))throw n;e.memoizedState=o,e.baseState=s,e.baseQueue=l,r.lastRenderedState=o}return a===null&&(r.lanes=0),[e.memoizedState,r.dispatch]}function im(e){var t=Cp(),n=t.queue;if(n===null)throw Error(i(311));n.lastRenderedReducer=e;var r=n.dispatch,a=n.pending,o=t.memoizedState;if(a!==null){n.pending=null;var s=a=a.next;do o=e(o,s.action),s=s.next;while(s!==a);us(o,t.memoizedState)||(Sg=!0),t.memoizedState=o,t.baseQueue===null&&(t.baseState=o),n.lastRenderedState=o}return[o,r]}function am(e,t,n){var r=H,a=Cp(),o=L;if(o){if(n===void 0)throw Error(i(407));n=n()}else n=t();var s=!us((U||a).memoizedState,n);if(s&&(a.memoizedState=n,Sg=!0),a=a.queue,rh(cm.bind(null,r,a,e),[e]),e=a.getSnapshot!==t||s||ap!==null&&!!(ap.memoizedState.tag&1),Tm(e?9:8,{destroy:void 0},sm.bind(null,r,a,n,t),null),e){if(r.flags|=2048,q===null)throw Error(i(349));o||ip&127||om(r,t,n)}return n}function om(e,t,n){e.flags|=16384,e={getSnapshot:t,value:n},(t=H.updateQueue)===null?(t=wp(),H.updateQueue=t,t.stores=[e]):(n=t.stores)===null?t.stores=[e]:n.push(e)}function sm(e,t,n,r){t.value=n,t.getSnapshot=r,lm(t)&&um(e)}function cm(e,t,n){return n(function(){lm(t)&&um(e)})}function lm(e){var t=e.getSnapshot;e=e.value;try{var n=t();return!us(e,n)}catch{return!0}}function um(e){var t=Cc(e,2);t!==null&&b2(t,e,2)}function dm(e){var t=Sp();if(typeof e==`function`){var n=e;if(e=n(),cp){Et(!0);try{n()}finally{Et(!1)}}}return t.memoizedState=t.baseState=e,t.queue={pending:null,lanes:0,dispatch:null,lastRenderedReducer:tm,lastRenderedState:e},t}function fm(e,t,n,r){return e.baseState=n,rm(e,U,typeof r==`function`?r:tm)}function pm(e,t,n,r,a){if(eg(e))throw Error(i(485));if((e=t.action)!==null){var o={payload:a,action:e,next:null,isTransition:!0,status:`pending`,value:null,reason:null,listeners:[],then:function(e){o.listeners.push(e)}};M.T===null?o.isTransition=!1:n(!0),r(o),(n=t.pending)===null?(o.next=t.pending=o,mm(t,o)):(o.next=n.next,t.pending=n.next=o)}}function mm(e,t){var n=t.action,r=t.payload,i=e.state;if(t.isTransition){var a=M.T,o={};o.types=a===null?null:a.types,M.T=o;try{var s=n(i,r),c=M.S;c!==null&&c(o,s),hm(e,t,s)}catch(n){_m(e,t,n)}finally{a!==null&&o.types!==null&&(a.types=o.types),M.T=a}}else try{a=n(i,r),hm(e,t,a)}catch(n){_m(e,t,n)}}function hm(e,t,n){typeof n==`object`&&n&&typeof n.then==`function`?n.then(function(n){gm(e,t,n)},function(n){return _m(e,t,n)}):gm(e,t,n)}function gm(e,t,n){t.status=`fulfilled`,t.value=n,vm(t),e.state=n,(t=e.pending)!==null&&((n=t.next)===t?e.pending=null:(n=n.next,t.next=n,mm(e,n)))}function _m(e,t,n){var r=e.pending;if(e.pending=null,r!==null){r=r.next;do t.status=`rejected`,t.reason=n,vm(t),t=t.next;while(t!==r)}e.action=null}function vm(e){e=e.listeners;for(var t=0;t<e.length;t++)(0,e[t])()}function ym(e,t){return t}function bm(e,t){if(L){var n=q.formState;if(n!==null){e:{var r=H;if(L){if(I){t:{for(var i=I,a=tu;i.nodeType!==8;)if(!a||(i=d8(i.nextSibling))===null){i=null;break t}a=i.data,i=a===`F!`||a===`F`?i:null}if(i){I=d8(i.nextSibling),r=i.data===`F!`;break e}}ru(r)}r=!1}r&&(t=n[0])}}return n=Sp(),n.memoizedState=n.baseState=t,r={pending:null,lanes:0,dispatch:null,lastRenderedReducer:ym,lastRenderedState:t},n.queue=r,n=wh.bind(null,H,r),r.dispatch=n,r=dm(!1),a=Eh.bind(null,H,!1,r.queue),r=Sp(),i={state:t,dispatch:null,action:e,pending:null},r.queue=i,n=pm.bind(null,H,i,a,n),i.dispatch=n,r.memoizedState=e,[t,n,!1]}function xm(e){return Sm(Cp(),U,e)}function Sm(e,t,n){if(t=rm(e,t,ym)[0],e=nm(tm)[0],typeof t==`object`&&t&&typeof t.then==`function`)try{var r=Tp(t)}catch(e){throw e===fd?md:e}else r=t;t=Cp();var i=t.queue,a=i.dispatch;return n!==t.memoizedState&&(H.flags|=2048,Tm(9,{destroy:void 0},Cm.bind(null,i,n),null)),[r,a,e]}function Cm(e,t){e.action=t}function wm(e){var t=Cp(),n=U;if(n!==null)return Sm(t,n,e);Cp(),t=t.memoizedState,n=Cp();var r=n.queue.dispatch;return n.memoizedState=e,[t,r,!1]}function Tm(e,t,n,r){return e={tag:e,create:n,deps:r,inst:t,next:null},(t=H.updateQueue)===null&&(t=wp(),H.updateQueue=t),(n=t.lastEffect)===null?t.lastEffect=e.next=e:(r=n.next,n.next=e,e.next=r,t.lastEffect=e),e}function Em(){return Cp().memoizedState}function eh(e,t,n,r){var i=Sp();H.flags|=e,i.memoizedState=Tm(1|t,{destroy:void 0},n,r===void 0?null:r)}function th(e,t,n,r){var i=Cp();r=r===void 0?null:r;var a=i.memoizedState.inst;U!==null&&r!==null&&mp(r,U.memoizedState.deps)?i.memoizedState=Tm(t,a,n,r):(H.flags|=e,i.memoizedState=Tm(1|t,a,n,r))}function nh(e,t){eh(8390656,8,e,t)}function rh(e,t){th(2048,8,e,t)}function ih(e){var t=Cp().memoizedState;return function(e){H.flags|=4;var t=H.updateQueue;if(t===null)t=wp(),H.updateQueue=t,t.events=[e];else{var n=t.events;n===null?t.events=[e]:n.push(e)}}({ref:t,nextImpl:e}),function(){if(K&2)throw Error(i(440));return t.impl.apply(void 0,arguments)}}function ah(e,t){return th(4,2,e,t)}function oh(e,t){return th(4,4,e,t)}function sh(e,t){if(typeof t==`function`){e=e();var n=t(e);return function(){typeof n==`function`?n():t(null)}}if(t!=null)return e=e(),t.current=e,function(){t.current=null}}function ch(e,t,n){n=n==null?null:n.concat([e]),th(4,4,sh.bind(null,t,e),n)}function lh(){}function uh(e,t){var n=Cp();t=t===void 0?null:t;var r=n.memoizedState;return t!==null&&mp(t,r[1])?r[0]:(n.memoizedState=[e,t],e)}function dh(e,t){var n=Cp();t=t===void 0?null:t;var r=n.memoizedState;if(t!==null&&mp(t,r[1]))return r[0];if(r=e(),cp){Et(!0);try{e()}finally{Et(!1)}}return n.memoizedState=[r,t],r}function fh(e,t,n){return n===void 0||ip&0x40000000&&!(Y&261930)?e.memoizedState=t:(e.memoizedState=n,e=v2(),H.lanes|=e,yy|=e,n)}function ph(e,t,n,r){return us(n,t)?n:hf.current===null?!(ip&106)||ip&0x40000000&&!(Y&261930)?(Sg=!0,e.memoizedState=n):(e=v2(),H.lanes|=e,yy|=e,t):(e=fh(e,n,r),us(e,t)||(Sg=!0),e)}function mh(e,t,n,r,i){var a=N.p;N.p=a!==0&&8>a?a:8;var o=M.T,s={};s.types=o===null?null:o.types,M.T=s,Eh(e,!1,t,n);try{var c=i(),l=M.S;l!==null&&l(s,c),typeof c==`object`&&c&&typeof c.then==`function`?Th(e,t,cd(c,r),_2(e)):Th(e,t,r,_2(e))}catch(n){Th(e,t,{then:function(){},status:`rejected`,reason:n},_2())}finally{N.p=a,o!==null&&s.types!==null&&(o.types=s.types),M.T=o}}function hh(){}function gh(e,t,n,r){if(e.tag!==5)throw Error(i(476));mh(e,_h(e).queue,t,_e,n===null?hh:function(){return vh(e),n(r)})}function _h(e){var t=e.memoizedState;if(t!==null)return t;t={memoizedState:_e,baseState:_e,baseQueue:null,queue:{pending:null,lanes:0,dispatch:null,lastRenderedReducer:tm,lastRenderedState:_e},next:null};var n={};return t.next={memoizedState:n,baseState:n,baseQueue:null,queue:{pending:null,lanes:0,dispatch:null,lastRenderedReducer:tm,lastRenderedState:n},next:null},e.memoizedState=t,(e=e.alternate)!==null&&(e.memoizedState=t),t}function vh(e){var t=_h(e);t.next===null&&(t=e.alternate.memoizedState),Th(e,t.next.queue,{},_2())}function yh(){return yu(Cx)}function bh(){return Cp().memoizedState}function xh(){return Cp().memoizedState}function Sh(e){for(var t=e.return;t!==null;){switch(t.tag){case 24:case 3:var n=_2();e=of(n);var r=sf(t,e,n);r!==null&&(b2(r,t,n),cf(r,t,n)),t={cache:Eu()},e.payload=t;return}t=t.return}}function Ch(e,t,n){var r=_2();n={lane:r,revertLane:0,gesture:null,action:n,hasEagerState:!1,eagerState:null,next:null},eg(e)?tg(t,n):(n=Sc(e,t,n,r))!==null&&(b2(n,e,r),ng(n,t,r))}function wh(e,t,n){Th(e,t,n,_2())}function Th(e,t,n,r){var i={lane:r,revertLane:0,gesture:null,action:n,hasEagerState:!1,eagerState:null,next:null};if(eg(e))tg(t,i);else{var a=e.alternate;if(e.lanes===0&&(a===null||a.lanes===0)&&(a=t.lastRenderedReducer)!==null)try{var o=t.lastRenderedState,s=a(o,n);if(i.hasEagerState=!0,i.eagerState=s,us(s,o))return xc(e,t,i,0),q===null&&bc(),!1}catch{}if((n=Sc(e,t,i,r))!==null)return b2(n,e,r),ng(n,t,r),!0}return!1}function Eh(e,t,n,r){if(r={lane:2,revertLane:h3(),gesture:null,action:r,hasEagerState:!1,eagerState:null,next:null},eg(e)){if(t)throw Error(i(479))}else(t=Sc(e,n,r,2))!==null&&b2(t,e,2)}function eg(e){var t=e.alternate;return e===H||t!==null&&t===H}function tg(e,t){sp=op=!0;var n=e.pending;n===null?t.next=t:(t.next=n.next,n.next=t),e.pending=t}function ng(e,t,n){if(n&4194048){var r=t.lanes;r&=e.pendingLanes,n|=r,t.lanes=n,gn(e,n)}}var rg={readContext:yu,use:Ep,useCallback:pp,useContext:pp,useEffect:pp,useImperativeHandle:pp,useLayoutEffect:pp,useInsertionEffect:pp,useMemo:pp,useReducer:pp,useRef:pp,useState:pp,useDebugValue:pp,useDeferredValue:pp,useTransition:pp,useSyncExternalStore:pp,useId:pp,useHostTransitionStatus:pp,useFormState:pp,useActionState:pp,useOptimistic:pp,useMemoCache:pp,useCacheRefresh:pp,useEffectEvent:pp},ig={readContext:yu,use:Ep,useCallback:function(e,t){return Sp().memoizedState=[e,t===void 0?null:t],e},useContext:yu,useEffect:nh,useImperativeHandle:function(e,t,n){n=n==null?null:n.concat([e]),eh(4194308,4,sh.bind(null,t,e),n)},useLayoutEffect:function(e,t){return eh(4194308,4,e,t)},useInsertionEffect:function(e,t){eh(4,2,e,t)},useMemo:function(e,t){var n=Sp();t=t===void 0?null:t;var r=e();if(cp){Et(!0);try{e()}finally{Et(!1)}}return n.memoizedState=[r,t],r},useReducer:function(e,t,n){var r=Sp();if(n!==void 0){var i=n(t);if(cp){Et(!0);try{n(t)}finally{Et(!1)}}}else i=t;return r.memoizedState=r.baseState=i,e={pending:null,lanes:0,dispatch:null,lastRenderedReducer:e,lastRenderedState:i},r.queue=e,e=e.dispatch=Ch.bind(null,H,e),[r.memoizedState,e]},useRef:function(e){var t=Sp();return e={current:e},t.memoizedState=e},useState:function(e){e=dm(e);var t=e.queue,n=wh.bind(null,H,t);return t.dispatch=n,[e.memoizedState,n]},useDebugValue:lh,useDeferredValue:function(e,t){return fh(Sp(),e,t)},useTransition:function(){var e=dm(!1);return e=mh.bind(null,H,e.queue,!0,!1),Sp().memoizedState=e,[!1,e]},useSyncExternalStore:function(e,t,n){var r=H,a=Sp();if(L){if(n===void 0)throw Error(i(407));n=n()}else{if(n=t(),q===null)throw Error(i(349));Y&127||om(r,t,n)}a.memoizedState=n;var o={value:n,getSnapshot:t};return a.queue=o,nh(cm.bind(null,r,o,e),[e]),r.flags|=2048,Tm(9,{destroy:void 0},sm.bind(null,r,o,n,t),null),n},useId:function(){var e=Sp(),t=q.identifierPrefix;if(L){var n=bl,r=yl;n=(r&~(1<<32-en(r)-1)).toString(32)+n,t=`_`+t+`R_`+n,n=lp++,0<n&&(t+=`H`+n.toString(32)),t+=`_`}else n=fp++,t=`_`+t+`r_`+n.toString(32)+`_`;return e.memoizedState=t},useHostTransitionStatus:yh,useFormState:bm,useActionState:bm,useOptimistic:function(e){var t=Sp();t.memoizedState=t.baseState=e;var n={pending:null,lanes:0,dispatch:null,lastRenderedReducer:null,lastRenderedState:null};return t.queue=n,t=Eh.bind(null,H,!0,n),n.dispatch=t,[e,t]},useMemoCache:em,useCacheRefresh:function(){return Sp().memoizedState=Sh.bind(null,H)},useEffectEvent:function(e){var t=Sp(),n={impl:e};return t.memoizedState=n,function(){if(K&2)throw Error(i(440));return n.impl.apply(void 0,arguments)}}},ag={readContext:yu,use:Ep,useCallback:uh,useContext:yu,useEffect:rh,useImperativeHandle:ch,useInsertionEffect:ah,useLayoutEffect:oh,useMemo:dh,useReducer:nm,useRef:Em,useState:function(){return nm(tm)},useDebugValue:lh,useDeferredValue:function(e,t){return ph(Cp(),U.memoizedState,e,t)},useTransition:function(){var e=nm(tm)[0],t=Cp().memoizedState;return[typeof e==`boolean`?e:Tp(e),t]},useSyncExternalStore:am,useId:bh,useHostTransitionStatus:yh,useFormState:xm,useActionState:xm,useOptimistic:function(e,t){return fm(Cp(),U,e,t)},useMemoCache:em,useCacheRefresh:xh,useEffectEvent:ih},og={readContext:yu,use:Ep,useCallback:uh,useContext:yu,useEffect:rh,useImperativeHandle:ch,useInsertionEffect:ah,useLayoutEffect:oh,useMemo:dh,useReducer:im,useRef:Em,useState:function(){return im(tm)},useDebugValue:lh,useDeferredValue:function(e,t){var n=Cp();return U===null?fh(n,e,t):ph(n,U.memoizedState,e,t)},useTransition:function(){var e=im(tm)[0],t=Cp().memoizedState;return[typeof e==`boolean`?e:Tp(e),t]},useSyncExternalStore:am,useId:bh,useHostTransitionStatus:yh,useFormState:wm,useActionState:wm,useOptimistic:function(e,t){var n=Cp();return U===null?(n.baseState=e,[e,n.queue.dispatch]):fm(n,U,e,t)},useMemoCache:em,useCacheRefresh:xh,useEffectEvent:ih};function sg(e,t,n,r){t=e.memoizedState,n=n(r,t),n=n==null?t:T({},t,n),e.memoizedState=n,e.lanes===0&&(e.updateQueue.baseState=n)}var cg={enqueueSetState:function(e,t,n){e=e._reactInternals;var r=_2(),i=of(r);i.payload=t,n!=null&&(i.callback=n),(t=sf(e,i,r))!==null&&(b2(t,e,r),cf(t,e,r))},enqueueReplaceState:function(e,t,n){e=e._reactInternals;var r=_2(),i=of(r);i.tag=1,i.payload=t,n!=null&&(i.callback=n),(t=sf(e,i,r))!==null&&(b2(t,e,r),cf(t,e,r))},enqueueForceUpdate:function(e,t){e=e._reactInternals;var n=_2(),r=of(n);r.tag=2,t!=null&&(r.callback=t),(t=sf(e,r,n))!==null&&(b2(t,e,n),cf(t,e,n))}};function lg(e,t,n,r,i,a,o){return typeof(e=e.stateNode).shouldComponentUpdate==`function`?e.shouldComponentUpdate(r,a,o):t.prototype&&t.prototype.isPureReactComponent?!ds(n,r)||!ds(i,a):!0}function ug(e,t,n,r){e=t.state,typeof t.componentWillReceiveProps==`function`&&t.componentWillReceiveProps(n,r),typeof t.UNSAFE_componentWillReceiveProps==`function`&&t.UNSAFE_componentWillReceiveProps(n,r),t.state!==e&&cg.enqueueReplaceState(t,t.state,null)}function dg(e,t){var n=t;if(`ref`in t)for(var r in n={},t)r!==`ref`&&(n[r]=t[r]);if(e=e.defaultProps)for(var i in n===t&&(n=T({},n)),e)n[i]===void 0&&(n[i]=e[i]);return n}function fg(e){gc(e)}function pg(e){console.error(e)}function mg(e){gc(e)}function hg(e,t){try{(0,e.onUncaughtError)(t.value,{componentStack:t.stack})}catch(e){setTimeout(function(){throw e})}}function gg(e,t,n){try{(0,e.onCaughtError)(n.value,{componentStack:n.stack,errorBoundary:t.tag===1?t.stateNode:null})}catch(e){setTimeout(function(){throw e})}}function _g(e,t,n){return n=of(n),n.tag=3,n.payload={element:null},n.callback=function(){hg(e,t)},n}function vg(e){return e=of(e),e.tag=3,e}function yg(e,t,n,r){var i=n.type.getDerivedStateFromError;if(typeof i==`function`){var a=r.value;e.payload=function(){return i(a)},e.callback=function(){gg(t,n,r)}}var o=n.stateNode;o!==null&&typeof o.componentDidCatch==`function`&&(e.callback=function(){gg(t,n,r),typeof i!=`function`&&(i2===null?i2=new Set([this]):i2.add(this));var e=r.stack;this.componentDidCatch(r.value,{componentStack:e===null?``:e})})}function bg(e,t,n,r,a){if(n.flags|=32768,typeof r==`object`&&r&&typeof r.then==`function`){if((t=n.alternate)!==null&&gu(t,n,a,!0),(n=bf.current)!==null){switch(n.tag){case 31:case 13:case 19:return xf===null?a4():n.alternate===null&&vy===0&&(vy=3),n.flags&=-257,n.flags|=65536,n.lanes=a,r===V?n.flags|=16384:((t=n.updateQueue)===null?n.updateQueue=new Set([r]):t.add(r),w4(e,r,a)),!1;case 22:return n.flags|=65536,r===V?n.flags|=16384:((t=n.updateQueue)===null?(t={transitions:null,markerInstances:null,retryQueue:new Set([r])},n.updateQueue=t):(n=t.retryQueue)===null?t.retryQueue=new Set([r]):n.add(r),w4(e,r,a)),!1}throw Error(i(435,n.tag))}return w4(e,r,a),a4(),!1}if(L)return(t=bf.current)===null?(r!==nu&&(t=Error(i(423),{cause:r}),cu(dl(t,n))),e=e.current.alternate,e.flags|=65536,a&=-a,e.lanes|=a,r=dl(r,n),a=_g(e.stateNode,r,a),lf(e,a),vy!==4&&(vy=2)):(!(t.flags&65536)&&(t.flags|=256),t.flags|=65536,t.lanes=a,r!==nu&&(e=Error(i(422),{cause:r}),cu(dl(e,n)))),!1;var o=Error(i(520),{cause:r});if(o=dl(o,n),wy===null?wy=[o]:wy.push(o),vy!==4&&(vy=2),t===null)return!0;r=dl(r,n),n=t;do{switch(n.tag){case 3:return n.flags|=65536,e=a&-a,n.lanes|=e,e=_g(n.stateNode,r,e),lf(n,e),!1;case 1:if(t=n.type,o=n.stateNode,!(n.flags&128)&&(typeof t.getDerivedStateFromError==`function`||o!==null&&typeof o.componentDidCatch==`function`&&(i2===null||!i2.has(o))))return n.flags|=65536,a&=-a,n.lanes|=a,a=vg(a),yg(a,e,n,r),lf(n,a),!1;break;case 22:if(n.memoizedState!==null)return n.flags|=65536,!1}n=n.return}while(n!==null);return!1}var xg=Error(i(461)),Sg=!1;function Cg(e,t,n,r){t.child=e===null?tf(t,null,n,r):ef(t,e.child,n,r)}function wg(e,t,n,r,i){n=n.render;var a=t.ref;if(`ref`in r){var o={};for(var s in r)s!==`ref`&&(o[s]=r[s])}else o=r;return vu(t),r=hp(e,t,n,o,a,i),s=yp(),e!==null&&!Sg?(bp(e,t,i),C_(e,t,i)):(L&&s&&Cl(t),t.flags|=1,Cg(e,t,r,i),t.child)}function Tg(e,t,n,r,i){if(e===null){var a=n.type;return typeof a==`function`&&!nl(a)&&a.defaultProps===void 0&&n.compare===null?(t.tag=15,t.type=a,Eg(e,t,a,r,i)):(e=al(n.type,null,r,t,t.mode,i),e.ref=t.ref,e.return=t,t.child=e)}if(a=e.child,!w_(e,i)){var o=a.memoizedProps;if(n=n.compare,n=n===null?ds:n,n(o,r)&&e.ref===t.ref)return C_(e,t,i)}return t.flags|=1,e=rl(a,r),e.ref=t.ref,e.return=t,t.child=e}function Eg(e,t,n,r,i){if(e!==null){var a=e.memoizedProps;if(ds(a,r)&&e.ref===t.ref){if(Sg=!1,t.pendingProps=r=a,w_(e,i))e.flags&131072&&(Sg=!0);else return t.lanes=e.lanes,C_(e,t,i)}}return s_(e,t,n,r,i)}function e_(e,t,n,r){var i=r.children,a=e===null?null:e.memoizedState;if(e===null&&t.stateNode===null&&(t.stateNode={_visibility:1,_pendingMarkers:null,_retryCache:null,_transitions:null}),r.mode===`hidden`){if(t.flags&128){if(a=a===null?n:a.baseLanes|n,e!==null){for(r=t.child=e.child,i=0;r!==null;)i=i|r.lanes|r.childLanes,r=r.sibling;r=i&~a}else r=0,t.child=null;return n_(e,t,a,n,r)}if(n&536870912)t.memoizedState={baseLanes:0,cachePool:null},e!==null&&B(t,a===null?null:a.cachePool),a===null?vf():_f(t,a),wf(t);else return r=t.lanes=536870912,n_(e,t,a===null?n:a.baseLanes|n,n,r)}else a===null?(e!==null&&B(t,null),vf(),Tf()):(B(t,a.cachePool),_f(t,a),Tf(),t.memoizedState=null);return Cg(e,t,i,n),t.child}function t_(e,t){return e!==null&&e.tag===22||t.stateNode!==null||(t.stateNode={_visibility:1,_pendingMarkers:null,_retryCache:null,_transitions:null}),t.sibling}function n_(e,t,n,r,i){var a=z();return a=a===null?null:{parent:Tu._currentValue,pool:a},t.memoizedState={baseLanes:n,cachePool:a},e!==null&&B(t,null),vf(),wf(t),e!==null&&gu(e,t,r,!0),t.childLanes=i,null}function r_(e,t){return t=h_({mode:t.mode,children:t.children},e.mode),t.ref=e.ref,e.child=t,t.return=e,t}function i_(e,t,n){return ef(t,e.child,null,n),e=r_(t,t.pendingProps),e.flags|=2,Ef(t),t.memoizedState=null,e}function a_(e,t,n){var r=t.pendingProps,a=!!(t.flags&128);if(t.flags&=-129,e===null){if(L){if(r.mode===`hidden`)return e=r_(t,r),t.lanes=536870912,e.memoizedState={baseLanes:0,cachePool:null},t_(null,e);if(Cf(t),(e=I)?(e=s8(e,tu),(e=e!==null&&e.data===`&`?e:null)!==null&&(t.memoizedState={dehydrated:e,treeContext:vl===null?null:{id:yl,overflow:bl},retryLane:536870912,hydrationErrors:null},n=cl(e),n.return=t,t.child=n,El=t,I=null)):e=null,e===null)throw ru(t);return t.lanes=536870912,null}return r_(t,r)}var o=e.memoizedState;if(o!==null){var s=o.dehydrated;if(Cf(t),a){if(t.flags&256)t.flags&=-257,t=i_(e,t,n);else if(t.memoizedState!==null)t.child=e.child,t.flags|=128,t=null;else throw Error(i(558))}else if(Sg||gu(e,t,n,!1),a=(n&e.childLanes)!==0,Sg||a){if(hf.current===null){if((r=q)!==null&&(s=_n(r,n))!==0&&s!==o.retryLane)throw o.retryLane=s,Cc(e,s),b2(r,e,s),xg;a4()}t=i_(e,t,n)}else e=o.treeContext,I=d8(s.nextSibling),El=t,L=!0,eu=null,tu=!1,e!==null&&Tl(t,e),t=r_(t,r),t.flags|=0x8001000;return t}return e=rl(e.child,{mode:r.mode,children:r.children}),e.ref=t.ref,t.child=e,e.return=t,e}function o_(e,t){var n=t.ref;if(n===null)e!==null&&e.ref!==null&&(t.flags|=4194816);else{if(typeof n!=`function`&&typeof n!=`object`)throw Error(i(284));(e===null||e.ref!==n)&&(t.flags|=4194816)}}function s_(e,t,n,r,i){return vu(t),n=hp(e,t,n,r,void 0,i),r=yp(),e!==null&&!Sg?(bp(e,t,i),C_(e,t,i)):(L&&r&&Cl(t),t.flags|=1,Cg(e,t,n,i),t.child)}function c_(e,t,n,r,i,a){return vu(t),t.updateQueue=null,n=_p(t,r,n,i),gp(e),r=yp(),e!==null&&!Sg?(bp(e,t,a),C_(e,t,a)):(L&&r&&Cl(t),t.flags|=1,Cg(e,t,n,a),t.child)}function l_(e,t,n,r,i){if(vu(t),t.stateNode===null){var a=Ec,o=n.contextType;typeof o==`object`&&o&&(a=yu(o)),a=new n(r,a),t.memoizedState=a.state!==null&&a.state!==void 0?a.state:null,a.updater=cg,t.stateNode=a,a._reactInternals=t,a=t.stateNode,a.props=r,a.state=t.memoizedState,a.refs={},rf(t),o=n.contextType,a.context=typeof o==`object`&&o?yu(o):Ec,a.state=t.memoizedState,typeof(o=n.getDerivedStateFromProps)==`function`&&(sg(t,n,o,r),a.state=t.memoizedState),typeof n.getDerivedStateFromProps==`function`||typeof a.getSnapshotBeforeUpdate==`function`||typeof a.UNSAFE_componentWillMount!=`function`&&typeof a.componentWillMount!=`function`||(o=a.state,typeof a.componentWillMount==`function`&&a.componentWillMount(),typeof a.UNSAFE_componentWillMount==`function`&&a.UNSAFE_componentWillMount(),o!==a.state&&cg.enqueueReplaceState(a,a.state,null),ff(t,r,a,i),df(),a.state=t.memoizedState),typeof a.componentDidMount==`function`&&(t.flags|=4194308),r=!0}else if(e===null){a=t.stateNode;var s=t.memoizedProps,c=dg(n,s);a.props=c;var l=a.context,u=n.contextType;o=Ec,typeof u==`object`&&u&&(o=yu(u));var d=n.getDerivedStateFromProps;u=typeof d==`function`||typeof a.getSnapshotBeforeUpdate==`function`,s=t.pendingProps!==s,u||typeof a.UNSAFE_componentWillReceiveProps!=`function`&&typeof a.componentWillReceiveProps!=`function`||(s||l!==o)&&ug(t,a,r,o),nf=!1;var f=t.memoizedState;a.state=f,ff(t,r,a,i),df(),l=t.memoizedState,s||f!==l||nf?(typeof d==`function`&&(sg(t,n,d,r),l=t.memoizedState),(c=nf||lg(t,n,c,r,f,l,o))?(u||typeof a.UNSAFE_componentWillMount!=`function`&&typeof a.componentWillMount!=`function`||(typeof a.componentWillMount==`function`&&a.componentWillMount(),typeof a.UNSAFE_componentWillMount==`function`&&a.UNSAFE_componentWillMount()),typeof a.componentDidMount==`function`&&(t.flags|=4194308)):(typeof a.componentDidMount==`function`&&(t.flags|=4194308),t.memoizedProps=r,t.memoizedState=l),a.props=r,a.state=l,a.context=o,r=c):(typeof a.componentDidMount==`function`&&(t.flags|=4194308),r=!1)}else{a=t.stateNode,af(e,t),o=t.memoizedProps,u=dg(n,o),a.props=u,d=t.pendingProps,f=a.context,l=n.contextType,c=Ec,typeof l==`object`&&l&&(c=yu(l)),s=n.getDerivedStateFromProps,(l=typeof s==`function`||typeof a.getSnapshotBeforeUpdate==`function`)||typeof a.UNSAFE_componentWillReceiveProps!=`function`&&typeof a.componentWillReceiveProps!=`function`||(o!==d||f!==c)&&ug(t,a,r,c),nf=!1,f=t.memoizedState,a.state=f,ff(t,r,a,i),df();var p=t.memoizedState;o!==d||f!==p||nf||e!==null&&e.dependencies!==null&&_u(e.dependencies)?(typeof s==`function`&&(sg(t,n,s,r),p=t.memoizedState),(u=nf||lg(t,n,u,r,f,p,c)||e!==null&&e.dependencies!==null&&_u(e.dependencies))?(l||typeof a.UNSAFE_componentWillUpdate!=`function`&&typeof a.componentWillUpdate!=`function`||(typeof a.componentWillUpdate==`function`&&a.componentWillUpdate(r,p,c),typeof a.UNSAFE_componentWillUpdate==`function`&&a.UNSAFE_componentWillUpdate(r,p,c)),typeof a.componentDidUpdate==`function`&&(t.flags|=4),typeof a.getSnapshotBeforeUpdate==`function`&&(t.flags|=1024)):(typeof a.componentDidUpdate!=`function`||o===e.memoizedProps&&f===e.memoizedState||(t.flags|=4),typeof a.getSnapshotBeforeUpdate!=`function`||o===e.memoizedProps&&f===e.memoizedState||(t.flags|=1024),t.memoizedProps=r,t.memoizedState=p),a.props=r,a.state=p,a.context=c,r=u):(typeof a.componentDidUpdate!=`function`||o===e.memoizedProps&&f===e.memoizedState||(t.flags|=4),typeof a.getSnapshotBeforeUpdate!=`function`||o===e.memoizedProps&&f===e.memoizedState||(t.flags|=1024),r=!1)}return a=r,o_(e,t),r=!!(t.flags&128),a||r?(a=t.stateNode,n=r&&typeof n.getDerivedStateFromError!=`function`?null:a.render(),t.flags|=1,e!==null&&r?(t.child=ef(t,e.child,null,i),t.child=ef(t,null,n,i)):Cg(e,t,n,i),t.memoizedState=a.state,e=t.child):e=C_(e,t,i),e}function u_(e,t,n,r){return su(),t.flags|=256,Cg(e,t,n,r),t.child}var W={dehydrated:null,treeContext:null,retryLane:0,hydrationErrors:null};function d_(e){return{baseLanes:e,cachePool:dd()}}function f_(e,t,n){return e=e===null?0:e.childLanes&~n,t&&(e|=Sy),e}function p_(e,t,n){var r=t.pendingProps,a=!1,o=!!(t.flags&128),s;if((s=o)||(s=e!==null&&e.memoizedState===null?!1:!!(ep.current&2)),s&&(a=!0,t.flags&=-129),s=!!(t.flags&32),t.flags&=-33,e===null){if(L){if(a?Sf(t):Tf(),(e=I)?(e=s8(e,tu),(e=e!==null&&e.data!==`&`?e:null)!==null&&(t.memoizedState={dehydrated:e,treeContext:vl===null?null:{id:yl,overflow:bl},retryLane:536870912,hydrationErrors:null},n=cl(e),n.return=t,t.child=n,El=t,I=null)):e=null,e===null)throw ru(t);return t.lanes=l8(e)?32:536870912,null}return o=r.children,r=r.fallback,a?(Tf(),a=t.mode,o=h_({mode:`hidden`,children:o},a),r=ol(r,a,n,null),o.return=t,r.return=t,o.sibling=r,t.child=o,r=t.child,r.memoizedState=d_(n),r.childLanes=f_(e,s,n),t.memoizedState=W,t_(null,r)):(Sf(t),m_(t,o))}var c=e.memoizedState;if(c!==null){var l=c.dehydrated;if(l!==null)return function(e,t,n,r,a,o,s,c){if(n)return t.flags&256?(Sf(t),t.flags&=-257,g_(e,t,c)):t.memoizedState===null?(Tf(),o=a.fallback,s=t.mode,a=h_({mode:`visible`,children:a.children},s),o=ol(o,s,c,null),o.flags|=2,a.return=t,o.return=t,a.sibling=o,t.child=a,ef(t,e.child,null,c),a=t.child,a.memoizedState=d_(c),a.childLanes=f_(e,r,c),t.memoizedState=W,t_(null,a)):(Tf(),t.child=e.child,t.flags|=128,null);if(Sf(t),l8(o)){if(r=o.nextSibling&&o.nextSibling.dataset)var l=r.dgst;return(r=l)!==``&&(a=Error(i(419)),a.stack=``,a.digest=r,cu({value:a,source:null,stack:null})),g_(e,t,c)}if(Sg||gu(e,t,c,!1),r=(c&e.childLanes)!==0,Sg||r){if(hf.current!==null)return g_(e,t,c);if((r=q)!==null&&(a=_n(r,c))!==0&&a!==s.retryLane)throw s.retryLane=a,Cc(e,a),b2(r,e,a),xg;return c8(o)||a4(),g_(e,t,c)}return c8(o)?(t.flags|=192,t.child=e.child,null):(e=s.treeContext,I=d8(o.nextSibling),El=t,L=!0,eu=null,tu=!1,e!==null&&Tl(t,e),t=m_(t,a.children),t.flags|=0x8001000,t)}(e,t,o,s,r,l,c,n)}return a?(Tf(),a=r.fallback,o=t.mode,c=e.child,l=c.sibling,r=rl(c,{mode:`hidden`,children:r.children}),r.subtreeFlags=c.subtreeFlags&0x47f00000,l===null?(a=ol(a,o,n,null),a.flags|=2):a=rl(l,a),a.return=t,r.return=t,r.sibling=a,t.child=r,t_(null,r),r=t.child,(a=e.child.memoizedState)===null?a=d_(n):((o=a.cachePool)===null?o=dd():(c=Tu._currentValue,o=o.parent===c?o:{parent:c,pool:c}),a={baseLanes:a.baseLanes|n,cachePool:o}),r.memoizedState=a,r.childLanes=f_(e,s,n),t.memoizedState=W,t_(e.child,r)):(Sf(t),n=e.child,e=n.sibling,n=rl(n,{mode:`visible`,children:r.children}),n.return=t,n.sibling=null,e!==null&&((s=t.deletions)===null?(t.deletions=[e],t.flags|=16):s.push(e)),t.child=n,t.memoizedState=null,n)}function m_(e,t){return t=h_({mode:`visible`,children:t},e.mode),t.return=e,e.child=t}function h_(e,t){return e=tl(22,e,null,t),e.lanes=0,e}function g_(e,t,n){return ef(t,e.child,null,n),e=m_(t,t.pendingProps.children),e.flags|=2,t.memoizedState=null,e}function __(e,t,n){e.lanes|=t;var r=e.alternate;r!==null&&(r.lanes|=t),mu(e.return,t,n)}function v_(e){for(var t=null;e!==null;){var n=e.alternate;n!==null&&rp(n)===null&&(t=e),e=e.sibling}return t}function y_(e,t,n,r,i,a){var o=e.memoizedState;o===null?e.memoizedState={isBackwards:t,rendering:null,renderingStartTime:0,last:r,tail:n,tailMode:i,treeForkCount:a}:(o.isBackwards=t,o.rendering=null,o.renderingStartTime=0,o.last=r,o.tail=n,o.tailMode=i,o.treeForkCount=a)}function b_(e){var t=e.child;for(e.child=null;t!==null;){var n=t.sibling;t.sibling=e.child,e.child=t,t=n}}function x_(e,t,n){var r=t.pendingProps,i=r.revealOrder,a=r.tail;r=r.children;var o=ep.current;if(t.flags&128)return tp(t,o),null;var s=!!(o&2);if(s?(o=o&1|2,t.flags|=128):o&=1,tp(t,o),i===`backwards`&&e!==null?(b_(e),Cg(e,t,r,n),b_(e)):Cg(e,t,r,n),r=L?hl:0,!s&&e!==null&&e.flags&128)e:for(e=t.child;e!==null;){if(e.tag===13)e.memoizedState!==null&&__(e,n,t);else if(e.tag===19)__(e,n,t);else if(e.child!==null){e.child.return=e,e=e.child;continue}if(e===t)break;for(;e.sibling===null;){if(e.return===null||e.return===t)break e;e=e.return}e.sibling.return=e.return,e=e.sibling}switch(i){case`backwards`:(n=v_(t.child))===null?(i=t.child,t.child=null):(i=n.sibling,n.sibling=null,b_(t)),y_(t,!0,i,null,a,r);break;case`unstable_legacy-backwards`:for(n=null,i=t.child,t.child=null;i!==null;){if((e=i.alternate)!==null&&rp(e)===null){t.child=i;break}e=i.sibling,i.sibling=n,n=i,i=e}y_(t,!0,n,null,a,r);break;case`together`:y_(t,!1,null,null,void 0,r);break;case`independent`:t.memoizedState=null;break;default:(n=v_(t.child))===null?(i=t.child,t.child=null):(i=n.sibling,n.sibling=null),y_(t,!1,i,n,a,r)}return t.child}function S_(e,t,n){var r=t.pendingProps;return fu(t,t.type,r.value),Cg(e,t,r.children,n),t.child}function C_(e,t,n){if(e!==null&&(t.dependencies=e.dependencies),yy|=t.lanes,(n&t.childLanes)===0){if(e!==null){if(gu(e,t,n,!1),(n&t.childLanes)===0)return null}else return null}if(e!==null&&t.child!==e.child)throw Error(i(153));if(t.child!==null){for(e=t.child,n=rl(e,e.pendingProps),t.child=n,n.return=t;e.sibling!==null;)e=e.sibling,n=n.sibling=rl(e,e.pendingProps),n.return=t;n.sibling=null}return t.child}function w_(e,t){return(e.lanes&t)!==0||!!((e=e.dependencies)!==null&&_u(e))}function T_(e,t,n){if(e!==null){if(e.memoizedProps!==t.pendingProps)Sg=!0;else{if(!w_(e,n)&&!(t.flags&128))return Sg=!1,function(e,t,n){switch(t.tag){case 3:Ee(t,t.stateNode.containerInfo),fu(t,Tu,e.memoizedState.cache),su();break;case 27:case 5:tt(t);break;case 4:Ee(t,t.stateNode.containerInfo);break;case 10:fu(t,t.type,t.memoizedProps.value);break;case 31:if(t.memoizedState!==null)return t.flags|=128,Cf(t),null;break;case 13:var r=t.memoizedState;if(r!==null){if(r.dehydrated!==null)return Sf(t),t.flags|=128,null;r=gu(e,t,n,!1);var i=t.child.childLanes;return r||(n&i)!==0?p_(e,t,n):(Sf(t),(e=C_(e,t,n))===null?null:e.sibling)}Sf(t);break;case 19:if(t.flags&128)return x_(e,t,n);if(i=!!(e.flags&128),r=(n&t.childLanes)!==0,r||=(gu(e,t,n,!1),(n&t.childLanes)!==0),i){if(r)return x_(e,t,n);t.flags|=128}if((i=t.memoizedState)!==null&&(i.rendering=null,i.tail=null,i.lastEffect=null),tp(t,ep.current),r)break;return null;case 22:return t.lanes=0,e_(e,t,n,t.pendingProps);case 24:fu(t,Tu,e.memoizedState.cache)}return C_(e,t,n)}(e,t,n);Sg=!!(e.flags&131072)}}else Sg=!1,L&&t.flags&1048576&&Sl(t,hl,t.index);switch(t.lanes=0,t.tag){case 16:e:{var r=t.pendingProps;if(e=_d(t.elementType),t.type=e,typeof e==`function`)nl(e)?(r=dg(e,r),t.tag=1,t=l_(null,t,e,r,n)):(t.tag=0,t=s_(null,t,e,r,n));else{if(e!=null){var a=e.$$typeof;if(a===ne){t.tag=11,t=wg(null,t,e,r,n);break e}if(a===ae){t.tag=14,t=Tg(null,t,e,r,n);break e}if(a===j){t.tag=10,t.type=e,t=S_(null,t,n);break e}}throw t=he(e)||e,Error(i(306,t,``))}}return t;case 0:return s_(e,t,t.type,t.pendingProps,n);case 1:return r=t.type,a=dg(r,t.pendingProps),l_(e,t,r,a,n);case 3:e:{if(Ee(t,t.stateNode.containerInfo),e===null)throw Error(i(387));r=t.pendingProps;var o=t.memoizedState;a=o.element,af(e,t),ff(t,r,null,n);var s=t.memoizedState;if(r=s.cache,fu(t,Tu,r),r!==o.cache&&hu(t,[Tu],n,!0),df(),r=s.element,o.isDehydrated){if(o={element:r,isDehydrated:!1,cache:s.cache},t.updateQueue.baseState=o,t.memoizedState=o,t.flags&256){t=u_(e,t,r,n);break e}if(r!==a){a=dl(Error(i(424)),t),cu(a),t=u_(e,t,r,n);break e}for(e=(e=t.stateNode.containerInfo).nodeType===9?e.body:e.nodeName===`HTML`?e.ownerDocument.body:e,I=d8(e.firstChild),El=t,L=!0,eu=null,tu=!0,n=tf(t,null,r,n),t.child=n;n;)n.flags=n.flags&-3|0x8001000,n=n.sibling}else{if(su(),r===a){t=C_(e,t,n);break e}Cg(e,t,r,n)}t=t.child}return t;case 26:return o_(e,t),e===null?(n=w8(t.type,null,t.pendingProps,null))?t.memoizedState=n:L||(t.stateNode=v6(t.type,t.pendingProps,we.current,t)):t.memoizedState=w8(t.type,e.memoizedProps,t.pendingProps,e.memoizedState),null;case 27:return tt(t),e===null&&L&&(r=t.stateNode=h8(t.type,t.pendingProps,we.current),El=t,tu=!0,a=I,eb(t.type)?(f8=a,I=d8(r.firstChild)):I=a),Cg(e,t,t.pendingProps.children,n),o_(e,t),e===null&&(t.flags|=4194304),t.child;case 5:return e===null&&L&&((a=r=I)&&((r=a8(r,t.type,t.pendingProps,tu))===null?a=!1:(t.stateNode=r,El=t,I=d8(r.firstChild),tu=!1,a=!0)),a||ru(t)),tt(t),a=t.type,o=t.pendingProps,s=e===null?null:e.memoizedProps,r=o.children,y6(a,o)?r=null:s!==null&&y6(a,s)&&(t.flags|=32),t.memoizedState!==null&&(a=hp(e,t,vp,null,null,n),Cx._currentValue=a),o_(e,t),Cg(e,t,r,n),t.child;case 6:return e===null&&L&&((e=n=I)&&((n=o8(n,t.pendingProps,tu))===null?e=!1:(t.stateNode=n,El=t,I=null,e=!0)),e||ru(t)),null;case 13:return p_(e,t,n);case 4:return Ee(t,t.stateNode.containerInfo),r=t.pendingProps,e===null?t.child=ef(t,null,r,n):Cg(e,t,r,n),t.child;case 11:return wg(e,t,t.type,t.pendingProps,n);case 7:return r=t.pendingProps,o_(e,t),Cg(e,t,r,n),t.child;case 8:case 12:return Cg(e,t,t.pendingProps.children,n),t.child;case 10:return S_(e,t,n);case 9:return a=t.type._context,r=t.pendingProps.children,vu(t),a=yu(a),r=r(a),t.flags|=1,Cg(e,t,r,n),t.child;case 14:return Tg(e,t,t.type,t.pendingProps,n);case 15:return Eg(e,t,t.type,t.pendingProps,n);case 19:return x_(e,t,n);case 31:return a_(e,t,n);case 22:return e_(e,t,n,t.pendingProps);case 24:return vu(t),r=yu(Tu),e===null?((a=z())===null&&(a=q,o=Eu(),a.pooledCache=o,o.refCount++,o!==null&&(a.pooledCacheLanes|=n),a=o),t.memoizedState={parent:r,cache:a},rf(t),fu(t,Tu,a)):((e.lanes&n)!==0&&(af(e,t),ff(t,null,null,n),df()),a=e.memoizedState,o=t.memoizedState,a.parent===r?(r=o.cache,fu(t,Tu,r),r!==a.cache&&hu(t,[Tu],n,!0)):(a={parent:r,cache:r},t.memoizedState=a,t.lanes===0&&(t.memoizedState=t.updateQueue.baseState=a),fu(t,Tu,r))),Cg(e,t,t.pendingProps.children,n),t.child;case 30:return t.stateNode===null&&(t.stateNode={autoName:null,paired:null,clones:null,ref:null}),(r=t.pendingProps).name!=null&&r.name!==`auto`?t.flags|=e===null?18882560:18874368:L&&Cl(t),e!==null&&e.memoizedProps.name!==r.name?t.flags|=4194816:o_(e,t),Cg(e,t,r.children,n),t.child;case 29:throw t.pendingProps}throw Error(i(156,t.tag))}function E_(e){e.flags|=4}function e1(e,t,n,r,i){var a;if((a=!!(e.mode&32))&&(a=n===null?dx(t,r):dx(t,r)&&(r.src!==n.src||r.srcSet!==n.srcSet)),a){if(e.flags|=16777216,(i&335544128)===i){if(e.stateNode.complete)e.flags|=8192;else if(n4())e.flags|=8192;else throw vd=V,pd}}else e.flags&=-16777217}function t1(e,t){if(t.type!==`stylesheet`||t.state.loading&4)e.flags&=-16777217;else if(e.flags|=16777216,!fx(t)){if(n4())e.flags|=8192;else throw vd=V,pd}}function n1(e,t){t!==null&&(e.flags|=4),e.flags&16384&&(t=e.tag===22?536870912:fn(),e.lanes|=t,Cy|=t)}function r1(e,t){if(!L)switch(e.tailMode){case`visible`:break;case`collapsed`:for(var n=e.tail,r=null;n!==null;)n.alternate!==null&&(r=n),n=n.sibling;r===null?t||e.tail===null?e.tail=null:e.tail.sibling=null:r.sibling=null;break;default:for(t=e.tail,n=null;t!==null;)t.alternate!==null&&(n=t),t=t.sibling;n===null?e.tail=null:n.sibling=null}}function i1(e){var t=e.alternate!==null&&e.alternate.child===e.child,n=0,r=0;if(t)for(var i=e.child;i!==null;)n|=i.lanes|i.childLanes,r|=i.subtreeFlags&0x47f00000,r|=i.flags&0x47f00000,i.return=e,i=i.sibling;else for(i=e.child;i!==null;)n|=i.lanes|i.childLanes,r|=i.subtreeFlags,r|=i.flags,i.return=e,i=i.sibling;return e.subtreeFlags|=r,e.childLanes=n,t}function a1(e,t,n){var r=t.pendingProps;switch(wl(t),t.tag){case 16:case 15:case 0:case 11:case 7:case 8:case 12:case 9:case 14:case 1:return i1(t),null;case 3:return n=t.stateNode,r=null,e!==null&&(r=e.memoizedState.cache),t.memoizedState.cache!==r&&(t.flags|=2048),pu(Tu),et(),n.pendingContext&&(n.context=n.pendingContext,n.pendingContext=null),(e===null||e.child===null)&&(ou(t)?E_(t):e===null||e.memoizedState.isDehydrated&&!(t.flags&256)||(t.flags|=1024,R())),i1(t),null;case 26:var a=t.type,o=t.memoizedState;return e===null?(E_(t),o===null?(i1(t),e1(t,a,null,r,n)):(i1(t),t1(t,o))):o?o===e.memoizedState?(i1(t),t.flags&=-16777217):(E_(t),i1(t),t1(t,o)):((e=e.memoizedProps)!==r&&E_(t),i1(t),e1(t,a,e,r,n)),null;case 27:if(nt(t),n=we.current,a=t.type,e!==null&&t.stateNode!=null)e.memoizedProps!==r&&E_(t);else{if(!r){if(t.stateNode===null)throw Error(i(166));return i1(t),t.subtreeFlags&=-33554433,null}e=Se.current,ou(t)?iu(t,e):(e=h8(a,r,n),t.stateNode=e,E_(t))}return i1(t),t.subtreeFlags&=-33554433,null;case 5:if(nt(t),a=t.type,e!==null&&t.stateNode!=null)e.memoizedProps!==r&&E_(t);else{if(!r){if(t.stateNode===null)throw Error(i(166));return i1(t),t.subtreeFlags&=-33554433,null}if(o=Se.current,ou(t))iu(t,o);else{var s=h6(we.current);switch(o){case 1:o=s.createElementNS(`http://www.w3.org/2000/svg`,a);break;case 2:o=s.createElementNS(`http://www.w3.org/1998/Math/MathML`,a);break;default:switch(a){case`svg`:o=s.createElementNS(`http://www.w3.org/2000/svg`,a);break;case`math`:o=s.createElementNS(`http://www.w3.org/1998/Math/MathML`,a);break;case`script`:o=s.createElement(`div`),o.innerHTML=`<script><\/script>`,o=o.removeChild(o.firstChild);break;case`select`:o=typeof r.is==`string`?s.createElement(`select`,{is:r.is}):s.createElement(`select`),r.multiple?o.multiple=!0:r.size&&(o.size=r.size);break;default:o=typeof r.is==`string`?s.createElement(a,{is:r.is}):s.createElement(a)}}o[Cn]=t,o[wn]=r;e:for(s=t.child;s!==null;){if(s.tag===5||s.tag===6)o.appendChild(s.stateNode);else if(s.tag!==4&&s.tag!==27&&s.child!==null){s.child.return=s,s=s.child;continue}if(s===t)break;for(;s.sibling===null;){if(s.return===null||s.return===t)break e;s=s.return}s.sibling.return=s.return,s=s.sibling}switch(t.stateNode=o,l6(o,a,r),a){case`button`:case`input`:case`select`:case`textarea`:r=!!r.autoFocus;break;case`img`:r=!0;break;default:r=!1}r&&E_(t)}}return i1(t),t.subtreeFlags&=-33554433,e1(t,t.type,e===null?null:e.memoizedProps,t.pendingProps,n),null;case 6:if(e&&t.stateNode!=null)e.memoizedProps!==r&&E_(t);else{if(typeof r!=`string`&&t.stateNode===null)throw Error(i(166));if(e=we.current,ou(t)){if(e=t.stateNode,n=t.memoizedProps,r=null,(a=El)!==null)switch(a.tag){case 27:case 5:r=a.memoizedProps}e[Cn]=t,(e=!!(e.nodeValue===n||r!==null&&!0===r.suppressHydrationWarning||s6(e.nodeValue,n)))||ru(t,!0)}else e=h6(e).createTextNode(r),e[Cn]=t,t.stateNode=e}return i1(t),null;case 31:if(n=t.memoizedState,e===null||e.memoizedState!==null){if(r=ou(t),n!==null){if(e===null){if(!r)throw Error(i(318));if(e=t.memoizedState,!(e=e===null?null:e.dehydrated))throw Error(i(557));e[Cn]=t}else su(),!(t.flags&128)&&(t.memoizedState=null),t.flags|=4;i1(t),e=!1}else n=R(),e!==null&&e.memoizedState!==null&&(e.memoizedState.hydrationErrors=n),e=!0;if(!e)return t.flags&256?(Ef(t),t):(Ef(t),null);if(t.flags&128)throw Error(i(558))}return i1(t),null;case 13:if(r=t.memoizedState,e===null||e.memoizedState!==null&&e.memoizedState.dehydrated!==null){if(a=ou(t),r!==null&&r.dehydrated!==null){if(e===null){if(!a)throw Error(i(318));if(a=t.memoizedState,!(a=a===null?null:a.dehydrated))throw Error(i(317));a[Cn]=t}else su(),!(t.flags&128)&&(t.memoizedState=null),t.flags|=4;i1(t),a=!1}else a=R(),e!==null&&e.memoizedState!==null&&(e.memoizedState.hydrationErrors=a),a=!0;if(!a)return t.flags&256?(Ef(t),t):(Ef(t),null)}return Ef(t),t.flags&128?(t.lanes=n,t):(n=r!==null,e=e!==null&&e.memoizedState!==null,n&&(r=t.child,a=null,r.alternate!==null&&r.alternate.memoizedState!==null&&r.alternate.memoizedState.cachePool!==null&&(a=r.alternate.memoizedState.cachePool.pool),o=null,r.memoizedState!==null&&r.memoizedState.cachePool!==null&&(o=r.memoizedState.cachePool.pool),o!==a&&(r.flags|=2048)),n!==e&&n&&(t.child.flags|=8192),n1(t,t.updateQueue),i1(t),null);case 4:return et(),e===null&&w3(t.stateNode.containerInfo),t.flags|=67108864,i1(t),null;case 10:return pu(t.type),i1(t),null;case 19:if(np(t),(r=t.memoizedState)===null)return i1(t),null;if(a=!!(t.flags&128),(o=r.rendering)===null){if(a)r1(r,!1);else{if(vy!==0||e!==null&&e.flags&128)for(e=t.child;e!==null;){if((o=rp(e))!==null){for(t.flags|=128,r1(r,!1),e=o.updateQueue,t.updateQueue=e,n1(t,e),t.subtreeFlags=0,e=n,n=t.child;n!==null;)il(n,e),n=n.sibling;return tp(t,ep.current&1|2),L&&xl(t,r.treeForkCount),t.child}e=e.sibling}r.tail!==null&&ht()>n2&&(t.flags|=128,a=!0,r1(r,!1),t.lanes=4194304)}}else{if(!a){if((e=rp(o))!==null){if(t.flags|=128,a=!0,e=e.updateQueue,t.updateQueue=e,n1(t,e),r1(r,!0),r.tail===null&&r.tailMode!==`collapsed`&&r.tailMode!==`visible`&&!o.alternate&&!L)return i1(t),null}else 2*ht()-r.renderingStartTime>n2&&n!==536870912&&(t.flags|=128,a=!0,r1(r,!1),t.lanes=4194304)}r.isBackwards?(o.sibling=t.child,t.child=o):((e=r.last)===null?t.child=o:e.sibling=o,r.last=o)}if(r.tail!==null){e=r.tail;e:{for(n=e;n!==null;){if(n.alternate!==null){n=!1;break e}n=n.sibling}n=!0}return r.rendering=e,r.tail=e.sibling,r.renderingStartTime=ht(),e.sibling=null,o=ep.current,o=a?o&1|2:o&1,r.tailMode===`visible`||r.tailMode===`collapsed`||!n||L?tp(t,o):(n=o,P(bf,t),P(ep,n),xf===null&&(xf=t)),L&&xl(t,r.treeForkCount),e}return i1(t),null;case 22:case 23:return Ef(t),yf(),r=t.memoizedState!==null,e===null?r&&(t.flags|=8192):e.memoizedState!==null!==r&&(t.flags|=8192),r?n&536870912&&!(t.flags&128)&&(i1(t),t.subtreeFlags&6&&(t.flags|=8192)):i1(t),(n=t.updateQueue)!==null&&n1(t,n.retryQueue),n=null,e!==null&&e.memoizedState!==null&&e.memoizedState.cachePool!==null&&(n=e.memoizedState.cachePool.pool),r=null,t.memoizedState!==null&&t.memoizedState.cachePool!==null&&(r=t.memoizedState.cachePool.pool),r!==n&&(t.flags|=2048),e!==null&&xe(ud),null;case 24:return n=null,e!==null&&(n=e.memoizedState.cache),t.memoizedState.cache!==n&&(t.flags|=2048),pu(Tu),i1(t),null;case 25:return null;case 30:return t.flags|=33554432,i1(t),null}throw Error(i(156,t.tag))}function o1(e,t){switch(wl(t),t.tag){case 1:return(e=t.flags)&65536?(t.flags=e&-65537|128,t):null;case 3:return pu(Tu),et(),(e=t.flags)&65536&&!(e&128)?(t.flags=e&-65537|128,t):null;case 26:case 27:case 5:return nt(t),null;case 31:if(t.memoizedState!==null){if(Ef(t),t.alternate===null)throw Error(i(340));su()}return(e=t.flags)&65536?(t.flags=e&-65537|128,t):null;case 13:if(Ef(t),(e=t.memoizedState)!==null&&e.dehydrated!==null){if(t.alternate===null)throw Error(i(340));su()}return(e=t.flags)&65536?(t.flags=e&-65537|128,t):null;case 19:return np(t),(e=t.flags)&65536?(t.flags=e&-65537|128,(e=t.memoizedState)!==null&&(e.rendering=null,e.tail=null),t.flags|=4,t):null;case 4:return et(),null;case 10:return pu(t.type),null;case 22:case 23:return Ef(t),yf(),e!==null&&xe(ud),(e=t.flags)&65536?(t.flags=e&-65537|128,t):null;case 24:return pu(Tu),null;default:return null}}function s1(e,t){switch(wl(t),t.tag){case 3:pu(Tu),et();break;case 26:case 27:case 5:nt(t);break;case 4:et();break;case 31:t.memoizedState!==null&&Ef(t);break;case 13:Ef(t);break;case 19:np(t);break;case 10:pu(t.type);break;case 22:case 23:Ef(t),yf(),e!==null&&xe(ud);break;case 24:pu(Tu)}}function c1(e,t){try{var n=t.updateQueue,r=n===null?null:n.lastEffect;if(r!==null){var i=r.next;n=i;do{if((n.tag&e)===e){r=void 0;var a=n.create,o=n.inst;r=a(),o.destroy=r}n=n.next}while(n!==i)}}catch(e){Z(t,t.return,e)}}function l1(e,t,n){try{var r=t.updateQueue,i=r===null?null:r.lastEffect;if(i!==null){var a=i.next;r=a;do{if((r.tag&e)===e){var o=r.inst,s=o.destroy;if(s!==void 0){o.destroy=void 0,i=t;var c=n,l=s;try{l()}catch(e){Z(i,c,e)}}}r=r.next}while(r!==a)}}catch(e){Z(t,t.return,e)}}function u1(e){var t=e.updateQueue;if(t!==null){var n=e.stateNode;try{mf(t,n)}catch(t){Z(e,e.return,t)}}}function d1(e,t,n){n.props=dg(e.type,e.memoizedProps),n.state=e.memoizedState;try{n.componentWillUnmount()}catch(n){Z(e,t,n)}}function f1(e,t){try{var n=e.ref;if(n!==null){switch(e.tag){case 26:case 27:case 5:var r=e.stateNode;break;case 30:var i=e.stateNode,a=pc(e.memoizedProps,i);(i.ref===null||i.ref.name!==a)&&(i.ref=db(a)),r=i.ref;break;case 7:if(e.stateNode===null){var o=new fb(e);u(e.child,!1,e8,o,void 0,void 0),e.stateNode=o}r=e.stateNode;break;default:r=e.stateNode}typeof n==`function`?e.refCleanup=n(r):n.current=r}}catch(n){Z(e,t,n)}}function p1(e,t){var n=e.ref,r=e.refCleanup;if(n!==null){if(typeof r==`function`)try{r()}catch(n){Z(e,t,n)}finally{e.refCleanup=null,(e=e.alternate)!=null&&(e.refCleanup=null)}else if(typeof n==`function`)try{n(null)}catch(n){Z(e,t,n)}else n.current=null}}function m1(e,t){if((e.tag===5||e.tag===27||e.tag===6)&&e.alternate===null&&t!==null)for(var n=0;n<t.length;n++)n8(e.stateNode,t[n])}function h1(e){for(var t=e.return;t!==null&&(v1(t)&&n8(e.stateNode,t.stateNode),!_1(t));)t=t.return}function g1(e){for(var t=e.return;t!==null&&(v1(t)&&r8(e.stateNode,t.stateNode),!_1(t));)t=t.return}function _1(e){return e.tag===5||e.tag===3||e.tag===27}function v1(e){return e&&e.tag===7&&e.stateNode!==null}function y1(e){var t=e.type,n=e.memoizedProps,r=e.stateNode;try{switch(t){case`button`:case`input`:case`select`:case`textarea`:n.autoFocus&&r.focus();break;case`img`:n.src?r.src=n.src:n.srcSet&&(r.srcset=n.srcSet)}}catch(t){Z(e,e.return,t)}}function b1(e,t,n){try{var r=e.stateNode;d6(r,e.type,n,t),r[wn]=t}catch(t){Z(e,e.return,t)}}function x1(e){return e.tag===5||e.tag===3||e.tag===26||e.tag===27&&eb(e.type)||e.tag===4}function S1(e){e:for(;;){for(;e.sibling===null;){if(e.return===null||x1(e.return))return null;e=e.return}for(e.sibling.return=e.return,e=e.sibling;e.tag!==5&&e.tag!==6&&e.tag!==18;){if(e.tag===27&&eb(e.type)||e.flags&2||e.child===null||e.tag===4)continue e;e.child.return=e,e=e.child}if(!(e.flags&2))return e.stateNode}}function C1(e,t,n,r){var i=e.tag;if(i===5||i===6)i=e.stateNode,t?(n.nodeType===9?n.body:n.nodeName===`HTML`?n.ownerDocument.body:n).insertBefore(i,t):((t=n.nodeType===9?n.body:n.nodeName===`HTML`?n.ownerDocument.body:n).appendChild(i),(n=n._reactRootContainer)!=null||t.onclick!==null||(t.onclick=gi)),m1(e,r),F=!0;else if(i!==4&&(i===27&&(m1(e,r),r=null,eb(e.type)&&(n=e.stateNode,t=null)),(e=e.child)!==null))for(C1(e,t,n,r),e=e.sibling;e!==null;)C1(e,t,n,r),e=e.sibling}function w1(e,t,n,r){var i=e.tag;if(i===5||i===6)i=e.stateNode,t?n.insertBefore(i,t):n.appendChild(i),m1(e,r),F=!0;else if(i!==4&&(i===27&&(m1(e,r),r=null,eb(e.type)&&(n=e.stateNode)),(e=e.child)!==null))for(w1(e,t,n,r),e=e.sibling;e!==null;)w1(e,t,n,r),e=e.sibling}function T1(e){var t=e.stateNode,n=e.memoizedProps;try{for(var r=e.type,i=t.attributes;i.length;)t.removeAttributeNode(i[0]);l6(t,r,n),t[Cn]=e,t[wn]=n}catch(t){Z(e,e.return,t)}}var E1=!1,e0=null;function t0(e){(e.tag===30||e.subtreeFlags&33554432)&&(E1=!0)}var n0=null;function r0(){var e=n0;return n0=null,e}var i0=0;function a0(e,t,n,r,i){return i0=0,o0(e.child,t,n,r,i)}function o0(e,t,n,r,i){for(var a=!1;e!==null;){if(e.tag===5){var o=e.stateNode;if(r!==null){var s=ob(o);r.push(s),s.view&&(a=!0)}else a||ob(o).view&&(a=!0);E1=!0,rb(o,i0===0?t:t+`_`+i0,n),i0++}else e.tag===22&&e.memoizedState!==null||e.tag===30&&i||o0(e.child,t,n,r,i)&&(a=!0);e=e.sibling}return a}function s0(e,t){for(;e!==null;)e.tag===5?ib(e.stateNode,e.memoizedProps):e.tag===22&&e.memoizedState!==null||e.tag===30&&t||s0(e.child,t),e=e.sibling}function c0(e){if(e.subtreeFlags&18874368)for(e=e.child;e!==null;){if((e.tag!==22||e.memoizedState===null)&&(c0(e),e.tag===30&&e.flags&18874368&&e.stateNode.paired)){var t=e.memoizedProps;if(t.name==null||t.name===`auto`)throw Error(i(544));var n=t.name;(t=hc(t.default,t.share))!==`none`&&(a0(e,n,t,null,!1)||s0(e.child,!1))}e=e.sibling}}function l0(e,t){if(e.tag===30){var n=e.stateNode,r=e.memoizedProps,i=pc(r,n),a=hc(r.default,n.paired?r.share:r.enter);a===`none`?c0(e):a0(e,i,a,null,!1)?(c0(e),n.paired||t||y2(e,r.onEnter)):s0(e.child,!1)}else if(e.subtreeFlags&33554432)for(e=e.child;e!==null;)l0(e,t),e=e.sibling;else c0(e)}function u0(e){if(e0!==null&&e0.size!==0){var t=e0;if(e.subtreeFlags&18874368)for(e=e.child;e!==null;){if(e.tag!==22||e.memoizedState===null){if(e.tag===30&&e.flags&18874368){var n=e.memoizedProps,r=n.name;if(r!=null&&r!==`auto`){var i=t.get(r);if(i!==void 0){var a=hc(n.default,n.share);if(a!==`none`&&(a0(e,r,a,null,!1)?(a=e.stateNode,i.paired=a,a.paired=i,y2(e,n.onShare)):s0(e.child,!1)),t.delete(r),t.size===0)break}}}u0(e)}e=e.sibling}}}function d0(e){if(e.tag===30){var t=e.memoizedProps,n=pc(t,e.stateNode),r=e0===null?void 0:e0.get(n),i=hc(t.default,r===void 0?t.exit:t.share);i!==`none`&&(a0(e,n,i,null,!1)?r===void 0?y2(e,t.onExit):(i=e.stateNode,r.paired=i,i.paired=r,e0.delete(n),y2(e,t.onShare)):s0(e.child,!1)),e0!==null&&u0(e)}else if(e.subtreeFlags&33554432)for(e=e.child;e!==null;)d0(e),e=e.sibling;else e0!==null&&u0(e)}function f0(e){for(e=e.child;e!==null;){if(e.tag===30){var t=e.memoizedProps,n=pc(t,e.stateNode);t=hc(t.default,t.update),e.flags&=-5,t!==`none`&&a0(e,n,t,e.memoizedState=[],!1)}else e.subtreeFlags&33554432&&f0(e);e=e.sibling}}function p0(e){if(e.subtreeFlags&18874368)for(e=e.child;e!==null;){if(e.tag!==22||e.memoizedState===null){if(e.tag===30&&e.flags&18874368){var t=e.stateNode;t.paired!==null&&(t.paired=null,s0(e.child,!1))}p0(e)}e=e.sibling}}function m0(e){if(e.tag===30)e.stateNode.paired=null,s0(e.child,!1),p0(e);else if(e.subtreeFlags&33554432)for(e=e.child;e!==null;)m0(e),e=e.sibling;else p0(e)}function h0(e){for(e=e.child;e!==null;)e.tag===30?s0(e.child,!1):e.subtreeFlags&33554432&&h0(e),e=e.sibling}function g0(e,t,n,r,i,a,o){for(var s=!1;t!==null;){if(t.tag===5){var c=t.stateNode;if(a!==null&&i0<a.length){var l=a[i0],u=ob(c);(l.view||u.view)&&(s=!0);var d;if(d=!(e.flags&4)){if(u.clip)d=!0;else{d=l.rect;var f=u.rect;d=d.y!==f.y||d.x!==f.x||d.height!==f.height||d.width!==f.width}}d&&(e.flags|=4),u.abs?u=!l.abs:(l=l.rect,u=u.rect,u=l.height!==u.height||l.width!==u.width),u&&(e.flags|=32)}else e.flags|=32;e.flags&4&&rb(c,i0===0?n:n+`_`+i0,i),s&&e.flags&4||(n0===null&&(n0=[]),n0.push(c,i0===0?r:r+`_`+i0,t.memoizedProps)),i0++}else(t.tag!==22||t.memoizedState===null)&&(t.tag===30&&o?e.flags|=t.flags&32:g0(e,t.child,n,r,i,a,o)&&(s=!0));t=t.sibling}return s}function _0(e,t){for(e=e.child;e!==null;){if(e.tag===30){var n=e.memoizedProps,r=e.stateNode,i=pc(n,r),a=hc(n.default,n.update);if(t){r=r.clones;var o=r===null?null:r.map(sb)}else o=e.memoizedState,e.memoizedState=null;r=e;var s=e.child;i0=0,i=g0(r,s,i,i,a,o,!1),e.flags&4&&i&&(t||y2(e,n.onUpdate))}else e.subtreeFlags&33554432&&_0(e,t);e=e.sibling}}var v0=!1,G=!1,y0=!1,b0=!1,x0=typeof WeakSet==`function`?WeakSet:Set,S0=null,C0=!1,w0=!1,T0=!1,E0=!1;function ev(e,t,n){if(e=e.containerInfo,p6=r5,e=gs(e),_s(e)){if(`selectionStart`in e)var r={start:e.selectionStart,end:e.selectionEnd};else e:{r=(r=e.ownerDocument)&&r.defaultView||window;var i=r.getSelection&&r.getSelection();if(i&&i.rangeCount!==0){r=i.anchorNode;var a=i.anchorOffset,o=i.focusNode;i=i.focusOffset;try{r.nodeType,o.nodeType}catch{r=null;break e}var s=0,c=-1,l=-1,u=0,d=0,f=e,p=null;t:for(;;){for(var m;f!==r||a!==0&&f.nodeType!==3||(c=s+a),f!==o||i!==0&&f.nodeType!==3||(l=s+i),f.nodeType===3&&(s+=f.nodeValue.length),(m=f.firstChild)!==null;)p=f,f=m;for(;;){if(f===e)break t;if(p===r&&++u===a&&(c=s),p===o&&++d===i&&(l=s),(m=f.nextSibling)!==null)break;f=p,p=f.parentNode}f=m}r=c===-1||l===-1?null:{start:c,end:l}}else r=null}r||={start:0,end:0}}else r=null;for(m6={focusedElem:e,selectionRange:r},r5=!1,n=(n&335544064)===n,S0=t,t=n?9270:1024;S0!==null;){if(e=S0,n&&(r=e.deletions)!==null)for(a=0;a<r.length;a++)n&&d0(r[a]);if(e.alternate===null&&e.flags&2)n&&t0(e),tv(n);else{if(e.tag===22){if(r=e.alternate,e.memoizedState!==null){r!==null&&r.memoizedState===null&&n&&d0(r),tv(n);continue}if(r!==null&&r.memoizedState!==null){n&&t0(e),tv(n);continue}}r=e.child,(e.subtreeFlags&t)!==0&&r!==null?(r.return=e,S0=r):(n&&f0(e),tv(n))}}e0=null}function tv(e){for(;S0!==null;){var t=S0,n=e,r=t.alternate,a=t.flags;switch(t.tag){case 0:case 11:case 15:break;case 1:if(a&1024&&r!==null){n=void 0,a=r.memoizedProps,r=r.memoizedState;var o=t.stateNode;try{var s=dg(t.type,a);n=o.getSnapshotBeforeUpdate(s,r),o.__reactInternalSnapshotBeforeUpdate=n}catch(e){Z(t,t.return,e)}}break;case 3:if(a&1024){if(r=t.stateNode.containerInfo,(n=r.nodeType)===9)i8(r);else if(n===1)switch(r.nodeName){case`HEAD`:case`HTML`:case`BODY`:i8(r);break;default:r.textContent=``}}break;case 5:case 26:case 27:case 6:case 4:case 17:break;case 30:n&&r!==null&&(n=pc(r.memoizedProps,r.stateNode),a=t.memoizedProps,(a=hc(a.default,a.update))!==`none`&&a0(r,n,a,r.memoizedState=[],!0));break;default:if(a&1024)throw Error(i(163))}if((r=t.sibling)!==null){r.return=t.return,S0=r;break}S0=t.return}}function nv(e,t,n){var r=n.flags;switch(n.tag){case 0:case 11:case 15:xv(e,n),r&4&&c1(5,n);break;case 1:if(xv(e,n),r&4){if(e=n.stateNode,t===null)try{e.componentDidMount()}catch(e){Z(n,n.return,e)}else{var i=dg(n.type,t.memoizedProps);t=t.memoizedState;try{e.componentDidUpdate(i,t,e.__reactInternalSnapshotBeforeUpdate)}catch(e){Z(n,n.return,e)}}}r&64&&u1(n),r&512&&f1(n,n.return);break;case 3:if(xv(e,n),r&64&&(e=n.updateQueue)!==null){if(t=null,n.child!==null)switch(n.child.tag){case 27:case 5:case 1:t=n.child.stateNode}try{mf(e,t)}catch(e){Z(n,n.return,e)}}break;case 27:t===null&&r&4&&T1(n);case 26:case 5:xv(e,n),t===null&&r&4&&y1(n),r&512&&f1(n,n.return);break;case 12:xv(e,n);break;case 31:xv(e,n),r&4&&dv(e,n);break;case 13:xv(e,n),r&4&&fv(e,n),r&64&&(e=n.memoizedState)!==null&&(e=e.dehydrated)!==null&&(n=e3.bind(null,n),u8(e,n));break;case 22:if(!(r=n.memoizedState!==null||v0)){var a=t!==null&&t.memoizedState!==null||G;t=v0,i=G,v0=r,(G=a)&&!i?(r=2,n.subtreeFlags&8772&&(r|=1),Cv(e,n,r)):xv(e,n),v0=t,G=i}break;case 30:xv(e,n),r&512&&f1(n,n.return);break;case 7:r&512&&f1(n,n.return);default:xv(e,n)}}function rv(e,t){for(e=e.child;e!==null;)iv(e,t),e=e.sibling}function iv(e,t){switch(e.tag){case 5:case 26:try{var n=e.stateNode;if(t){var r=n.style;typeof r.setProperty==`function`?r.setProperty(`display`,`none`,`important`):r.display=`none`}else{var i=e.stateNode,a=e.memoizedProps.style,o=a!=null&&a.hasOwnProperty(`display`)?a.display:null;i.style.display=o==null||typeof o==`boolean`?``:(``+o).trim()}}catch(t){Z(e,e.return,t)}av(e,t);break;case 6:try{e.stateNode.nodeValue=t?``:e.memoizedProps,F=!0}catch(t){Z(e,e.return,t)}break;case 18:try{var s=e.stateNode;t?nb(s,!0):nb(e.stateNode,!1)}catch(t){Z(e,e.return,t)}break;case 22:case 23:e.memoizedState===null&&rv(e,t);break;default:rv(e,t)}}function av(e,t){if(e.subtreeFlags&67108864)for(e=e.child;e!==null;){e:{var n=e,r=t;switch(n.tag){case 4:iv(n,r);break e;case 22:n.memoizedState===null&&av(n,r);break e;default:av(n,r)}}e=e.sibling}}function ov(e){var t=e.alternate;t!==null&&(e.alternate=null,ov(t)),e.child=null,e.deletions=null,e.sibling=null,e.tag===5&&(t=e.stateNode)!==null&&ar(t),e.stateNode=null,e.return=null,e.dependencies=null,e.memoizedProps=null,e.memoizedState=null,e.pendingProps=null,e.stateNode=null,e.updateQueue=null}var sv=null,cv=!1;function lv(e,t,n){for(n=n.child;n!==null;)uv(e,t,n),n=n.sibling}function uv(e,t,n){if(Tt&&typeof Tt.onCommitFiberUnmount==`function`)try{Tt.onCommitFiberUnmount(wt,n)}catch{}switch(n.tag){case 26:G||p1(n,t),lv(e,t,n),n.memoizedState?n.memoizedState.count--:n.stateNode&&!G&&(n=n.stateNode).parentNode.removeChild(n);break;case 27:G||p1(n,t),g1(n);var r=sv,i=cv;eb(n.type)&&(sv=n.stateNode,cv=!1),lv(e,t,n),g8(n.stateNode,n.type,n.memoizedProps),sv=r,cv=i;break;case 5:G||p1(n,t),g1(n);case 6:if(n.tag===6&&g1(n),r=sv,i=cv,sv=null,lv(e,t,n),sv=r,cv=i,sv!==null){if(cv)try{(sv.nodeType===9?sv.body:sv.nodeName===`HTML`?sv.ownerDocument.body:sv).removeChild(n.stateNode),F=!0}catch(e){Z(n,t,e)}else try{sv.removeChild(n.stateNode),F=!0}catch(e){Z(n,t,e)}}break;case 18:sv!==null&&(cv?(e=sv,tb(e.nodeType===9?e.body:e.nodeName===`HTML`?e.ownerDocument.body:e,n.stateNode),t7(e)):tb(sv,n.stateNode));break;case 4:r=sv,i=cv,sv=n.stateNode.containerInfo,cv=!0,lv(e,t,n),sv=r,cv=i;break;case 0:case 11:case 14:case 15:l1(2,n,t),G||l1(4,n,t),lv(e,t,n);break;case 1:G||(p1(n,t),typeof(r=n.stateNode).componentWillUnmount==`function`&&d1(n,t,r)),lv(e,t,n);break;case 21:lv(e,t,n);break;case 22:G=(r=G)||n.memoizedState!==null,lv(e,t,n),G=r;break;case 30:p1(n,t),lv(e,t,n);break;case 7:G||p1(n,t),lv(e,t,n);break;default:lv(e,t,n)}}function dv(e,t){if(t.memoizedState===null&&(e=t.alternate)!==null&&(e=e.memoizedState)!==null){e=e.dehydrated;try{t7(e)}catch(e){Z(t,t.return,e)}}}function fv(e,t){if(t.memoizedState===null&&(e=t.alternate)!==null&&(e=e.memoizedState)!==null&&(e=e.dehydrated)!==null)try{t7(e)}catch(e){Z(t,t.return,e)}}function pv(e,t){var n=function(e){switch(e.tag){case 31:case 13:case 19:var t=e.stateNode;return t===null&&(t=e.stateNode=new x0),t;case 22:return e=e.stateNode,(t=e._retryCache)===null&&(t=e._retryCache=new x0),t;default:throw Error(i(435,e.tag))}}(e);t.forEach(function(t){if(!n.has(t)){n.add(t);var r=t3.bind(null,e,t);t.then(r,r)}})}function mv(e,t,n){var r=t.deletions;if(r!==null)for(var a=0;a<r.length;a++){var o=r[a],s=e,c=t,l=c;e:for(;l!==null;){switch(l.tag){case 27:if(eb(l.type)){sv=l.stateNode,cv=!1;break e}break;case 5:sv=l.stateNode,cv=!1;break e;case 3:case 4:sv=l.stateNode.containerInfo,cv=!0;break e}l=l.return}if(sv===null)throw Error(i(160));uv(s,c,o),sv=null,cv=!1,(s=o.alternate)!==null&&(s.return=null),o.return=null}if(t.subtreeFlags&13886)for(t=t.child;t!==null;)gv(t,e,n),t=t.sibling}var hv=null;function gv(e,t,n){var r=e.alternate,a=e.flags;switch(e.tag){case 0:case 11:case 14:case 15:if(a&4&&(r=e.updateQueue,(r=r===null?null:r.events)!==null))for(var o=0;o<r.length;o++){var s=r[o];s.ref.impl=s.nextImpl}mv(t,e,n),_v(e),a&4&&(l1(3,e,e.return),c1(3,e),l1(5,e,e.return));break;case 1:mv(t,e,n),_v(e),a&512&&(G||r===null||p1(r,r.return)),a&64&&v0&&(e=e.updateQueue)!==null&&(t=e.callbacks)!==null&&(n=e.shared.hiddenCallbacks,e.shared.hiddenCallbacks=n===null?t:n.concat(t));break;case 26:if(o=hv,mv(t,e,n),_v(e),a&512&&(G||r===null||p1(r,r.return)),a&4){if(a=r===null?null:r.memoizedState,n=e.memoizedState,r===null){if(n===null){if(e.stateNode===null){if(v0)e.stateNode=v6(e.type,e.memoizedProps,t.containerInfo,e);else{e:{t=e.type,n=e.memoizedProps,a=o.ownerDocument||o;t:switch(t){case`title`:(!(r=a.getElementsByTagName(`title`)[0])||r[rr]||r[Cn]||r.namespaceURI===`http://www.w3.org/2000/svg`||r.hasAttribute(`itemprop`))&&(r=a.createElement(t),a.head.insertBefore(r,a.querySelector(`head > title`))),l6(r,t,n),r[Cn]=e,ur(r),t=r;break e;case`link`:if(o=lx(`link`,`href`,a).get(t+(n.href||``))){for(s=0;s<o.length;s++)if((r=o[s]).getAttribute(`href`)===(n.href==null||n.href===``?null:n.href)&&r.getAttribute(`rel`)===(n.rel==null?null:n.rel)&&r.getAttribute(`title`)===(n.title==null?null:n.title)&&r.getAttribute(`crossorigin`)===(n.crossOrigin==null?null:n.crossOrigin)){o.splice(s,1);break t}}r=a.createElement(t),l6(r,t,n),a.head.appendChild(r);break;case`meta`:if(o=lx(`meta`,`content`,a).get(t+(n.content||``))){for(s=0;s<o.length;s++)if((r=o[s]).getAttribute(`content`)===(n.content==null?null:``+n.content)&&r.getAttribute(`name`)===(n.name==null?null:n.name)&&r.getAttribute(`property`)===(n.property==null?null:n.property)&&r.getAttribute(`http-equiv`)===(n.httpEquiv==null?null:n.httpEquiv)&&r.getAttribute(`charset`)===(n.charSet==null?null:n.charSet)){o.splice(s,1);break t}}r=a.createElement(t),l6(r,t,n),a.head.appendChild(r);break;default:throw Error(i(468,t))}r[Cn]=e,ur(r),t=r}e.stateNode=t}}else v0||ux(o,e.type,e.stateNode)}else e.stateNode=ix(o,n,e.memoizedProps)}else a===n?n===null&&e.stateNode!==null&&b1(e,e.memoizedProps,r.memoizedProps):(a===null?(t=r.stateNode)===null||G||t.parentNode.removeChild(t):a.count--,n===null?v0||ux(o,e.type,e.stateNode):ix(o,n,e.memoizedProps))}break;case 27:mv(t,e,n),_v(e),a&512&&(G||r===null||p1(r,r.return)),r!==null&&a&4&&b1(e,e.memoizedProps,r.memoizedProps);break;case 5:if(o=y0,y0=!1,mv(t,e,n),y0=o,_v(e),a&512&&(G||r===null||p1(r,r.return)),e.flags&32){t=e.stateNode;try{ci(t,``),F=!0}catch(t){Z(e,e.return,t)}}a&4&&e.stateNode!=null&&(t=e.memoizedProps,b1(e,t,r===null?t:r.memoizedProps)),a&1024&&(b0=!0);break;case 6:if(mv(t,e,n),_v(e),a&4){if(e.stateNode===null)throw Error(i(162));t=e.memoizedProps,n=e.stateNode;try{n.nodeValue=t,F=!0}catch(t){Z(e,e.return,t)}}break;case 3:if(F=!1,cx=null,o=hv,hv=b8(t.containerInfo),mv(t,e,n),hv=o,_v(e),a&4&&r!==null&&r.memoizedState.isDehydrated)try{t7(t.containerInfo)}catch(t){Z(e,e.return,t)}b0&&(b0=!1,vv(e)),F=!1;break;case 4:a=y0,y0=v0,r=yr(),o=hv,hv=b8(e.stateNode.containerInfo),mv(t,e,n),_v(e),hv=o,F&&w0&&(T0=!0),F=r,y0=a;break;case 12:mv(t,e,n),_v(e);break;case 31:mv(t,e,n),_v(e),a&4&&(t=e.updateQueue)!==null&&(e.updateQueue=null,pv(e,t));break;case 13:mv(t,e,n),_v(e),e.child.flags&8192&&e.memoizedState!==null!=(r!==null&&r.memoizedState!==null)&&(e2=ht()),a&4&&(t=e.updateQueue)!==null&&(e.updateQueue=null,pv(e,t));break;case 22:o=e.memoizedState!==null,s=r!==null&&r.memoizedState!==null;var c=v0,l=G,u=y0;v0=c||o,y0=u||o,G=l||s,mv(t,e,n),G=l,y0=u,v0=c,_v(e),a&8192&&(t=e.stateNode,t._visibility=o?t._visibility&-2:t._visibility|1,!o||r===null||s||v0||G||(t=s||G,n=v0,r=G,v0=o||v0,G=t,Sv(e,2),v0=n,G=r),!o&&y0||rv(e,o)),a&4&&(t=e.updateQueue)!==null&&(n=t.retryQueue)!==null&&(t.retryQueue=null,pv(e,n));break;case 19:mv(t,e,n),_v(e),a&4&&(t=e.updateQueue)!==null&&(e.updateQueue=null,pv(e,t));break;case 30:a&512&&(G||r===null||p1(r,r.return)),a=yr(),o=w0,s=(n&335544064)===n,c=e.memoizedProps,w0=s&&hc(c.default,c.update)!==`none`,mv(t,e,n),_v(e),s&&r!==null&&F&&(e.flags|=4),w0=o,F=a;break;case 21:break;case 7:a&512&&(G||r===null||p1(r,r.return)),r&&r.stateNode!==null&&(r.stateNode._fragmentFiber=e);default:mv(t,e,n),_v(e)}}function _v(e){var t=e.flags;if(t&2){try{for(var n,r=e.return;r!==null;){if(x1(r)){n=r;break}r=r.return}r=null;for(var a=e.return;a!==null;){if(v1(a)){var o=a.stateNode;r===null?r=[o]:r.push(o)}if(_1(a))break;a=a.return}var s=r;if(n==null)throw Error(i(160));switch(n.tag){case 27:var c=n.stateNode;w1(e,S1(e),c,s);break;case 5:var l=n.stateNode;n.flags&32&&(ci(l,``),n.flags&=-33),w1(e,S1(e),l,s);break;case 3:case 4:var u=n.stateNode.containerInfo;C1(e,S1(e),u,s);break;default:throw Error(i(161))}}catch(t){Z(e,e.return,t)}e.flags&=-3}t&4096&&(e.flags&=-4097)}function vv(e){if(e.subtreeFlags&1024)for(e=e.child;e!==null;){var t=e;vv(t),t.tag===5&&t.flags&1024&&(t=t.stateNode,r5=!0,t.reset(),r5=!1),e=e.sibling}}function yv(e,t){if(t.subtreeFlags&9270)for(t=t.child;t!==null;)bv(t,e),t=t.sibling;else _0(t,!1)}function bv(e,t){var n=e.alternate;if(n===null)l0(e,!1);else switch(e.tag){case 3:if(E0=C0=!1,r0(),yv(t,e),!C0&&!T0){if((e=n0)!==null)for(var r=0;r<e.length;r+=3){n=e[r];var i=e[r+1];ib(n,e[r+2]),(n=n.ownerDocument.documentElement)!==null&&n.animate({opacity:[0,0],pointerEvents:[`none`,`none`]},{duration:0,fill:`forwards`,pseudoElement:`::view-transition-group(`+i+`)`})}e=t.containerInfo,(e=e.nodeType===9?e.documentElement:e.ownerDocument.documentElement)!==null&&e.style.viewTransitionName===``&&(e.style.viewTransitionName=`none`,e.animate({opacity:[0,0],pointerEvents:[`none`,`none`]},{duration:0,fill:`forwards`,pseudoElement:`::view-transition-group(root)`}),e.animate({width:[0,0],height:[0,0]},{duration:0,fill:`forwards`,pseudoElement:`::view-transition`})),E0=!0}n0=null;break;case 5:yv(t,e);break;case 4:r=C0,C0=!1,yv(t,e),C0&&(T0=!0),C0=r;break;case 22:e.memoizedState===null&&(n.memoizedState===null?yv(t,e):l0(e,!1));break;case 30:r=C0,i=r0(),C0=!1,yv(t,e),C0&&(e.flags|=4);var a=e.memoizedProps,o=e.stateNode;t=pc(a,o),o=pc(n.memoizedProps,o);var s=hc(a.default,a.update);s===`none`?t=!1:(a=n.memoizedState,n.memoizedState=null,n=e.child,i0=0,t=g0(e,n,t,o,s,a,!0),i0!==(a===null?0:a.length)&&(e.flags|=32)),e.flags&4&&t?(y2(e,e.memoizedProps.onUpdate),n0=i):i!==null&&(i.push.apply(i,n0),n0=i),C0=e.flags&32?!0:r;break;default:yv(t,e)}}function xv(e,t){if(t.subtreeFlags&8772)for(t=t.child;t!==null;)nv(e,t.alternate,t),t=t.sibling}function Sv(e,t){for(e=e.child;e!==null;){var n=e,r=t;switch(n.tag){case 0:case 11:case 14:case 15:l1(4,n,n.return),Sv(n,r);break;case 1:p1(n,n.return);var i=n.stateNode;typeof i.componentWillUnmount==`function`&&d1(n,n.return,i),Sv(n,r);break;case 27:r&2&&g8(n.stateNode,n.type,n.memoizedProps);case 5:p1(n,n.return),n.tag!==5&&n.tag!==27||g1(n),Sv(n,r);break;case 6:g1(n);break;case 26:p1(n,n.return),i=n.stateNode,n.memoizedState!==null||i===null||G||i.parentNode.removeChild(i),Sv(n,r);break;case 22:n.memoizedState===null&&Sv(n,r);break;case 30:p1(n,n.return),Sv(n,r);break;case 7:p1(n,n.return);default:Sv(n,r)}e=e.sibling}}function Cv(e,t,n){for(n=t.subtreeFlags&8772?n:n&-2,t=t.child;t!==null;){var r=t.alternate,i=e,a=t,o=a.flags,s=!!(n&1);switch(a.tag){case 0:case 11:case 15:Cv(i,a,n),c1(4,a);break;case 1:if(Cv(i,a,n),r=a,typeof(i=r.stateNode).componentDidMount==`function`)try{i.componentDidMount()}catch(e){Z(r,r.return,e)}if(r=a,(i=r.updateQueue)!==null){var c=r.stateNode;try{var l=i.shared.hiddenCallbacks;if(l!==null)for(i.shared.hiddenCallbacks=null,i=0;i<l.length;i++)pf(l[i],c)}catch(e){Z(r,r.return,e)}}s&&o&64&&u1(a),f1(a,a.return);break;case 27:n&2&&T1(a);case 5:a.tag!==5&&a.tag!==27||h1(a),Cv(i,a,n),s&&r===null&&o&4&&y1(a),f1(a,a.return);break;case 6:h1(a);break;case 26:c=a.stateNode,a.memoizedState!==null||c===null||v0||ux(b8(c.ownerDocument),a.type,c),Cv(i,a,n),s&&r===null&&o&4&&y1(a),f1(a,a.return);break;case 12:Cv(i,a,n);break;case 31:Cv(i,a,n),s&&o&4&&dv(i,a);break;case 13:Cv(i,a,n),s&&o&4&&fv(i,a);break;case 22:a.memoizedState===null&&Cv(i,a,n),f1(a,a.return);break;case 30:Cv(i,a,n),f1(a,a.return);break;case 7:f1(a,a.return);default:Cv(i,a,n)}t=t.sibling}}function wv(e,t){var n=null;e!==null&&e.memoizedState!==null&&e.memoizedState.cachePool!==null&&(n=e.memoizedState.cachePool.pool),e=null,t.memoizedState!==null&&t.memoizedState.cachePool!==null&&(e=t.memoizedState.cachePool.pool),e!==n&&(e!=null&&e.refCount++,n!=null&&ed(n))}function Tv(e,t){e=null,t.alternate!==null&&(e=t.alternate.memoizedState.cache),(t=t.memoizedState.cache)!==e&&(t.refCount++,e!=null&&ed(e))}function Ev(e,t,n,r){var i=(n&335544064)===n;if(t.subtreeFlags&(i?10262:10256))for(t=t.child;t!==null;)ey(e,t,n,r),t=t.sibling;else i&&h0(t)}function ey(e,t,n,r){var i=(n&335544064)===n;i&&t.alternate===null&&t.return!==null&&t.return.alternate!==null&&m0(t);var a=t.flags;switch(t.tag){case 0:case 11:case 15:Ev(e,t,n,r),a&2048&&c1(9,t);break;case 1:Ev(e,t,n,r);break;case 3:Ev(e,t,n,r),i&&E0&&(e=e.containerInfo,(e=e.nodeType===9?e.body:e.nodeName===`HTML`?e.ownerDocument.body:e).style.viewTransitionName===`root`&&(e.style.viewTransitionName=``),(e=e.ownerDocument.documentElement)!==null&&e.style.viewTransitionName===`none`&&(e.style.viewTransitionName=``)),a&2048&&(a=null,t.alternate!==null&&(a=t.alternate.memoizedState.cache),(t=t.memoizedState.cache)!==a&&(t.refCount++,a!=null&&ed(a)));break;case 12:if(a&2048){Ev(e,t,n,r),a=t.stateNode;try{var o=t.memoizedProps,s=o.id,c=o.onPostCommit;typeof c==`function`&&c(s,t.alternate===null?`mount`:`update`,a.passiveEffectDuration,-0)}catch(e){Z(t,t.return,e)}}else Ev(e,t,n,r);break;case 31:case 13:Ev(e,t,n,r);break;case 23:break;case 22:o=t.stateNode,s=t.alternate,t.memoizedState===null?(i&&s!==null&&s.memoizedState!==null&&m0(t),o._visibility&2?Ev(e,t,n,r):(o._visibility|=2,ty(e,t,n,r,!!(t.subtreeFlags&10256)))):(i&&s!==null&&s.memoizedState===null&&m0(s),o._visibility&2?Ev(e,t,n,r):ny(e,t)),a&2048&&wv(s,t);break;case 24:Ev(e,t,n,r),a&2048&&Tv(t.alternate,t);break;case 30:i&&(a=t.alternate)!==null&&(s0(a.child,!0),s0(t.child,!0)),Ev(e,t,n,r);break;default:Ev(e,t,n,r)}}function ty(e,t,n,r,i){for(i&&=!!(t.subtreeFlags&10256),t=t.child;t!==null;){var a=e,o=t,s=n,c=r,l=o.flags;switch(o.tag){case 0:case 11:case 15:ty(a,o,s,c,i),c1(8,o);break;case 23:break;case 22:var u=o.stateNode;o.memoizedState===null?(u._visibility|=2,ty(a,o,s,c,i)):u._visibility&2?ty(a,o,s,c,i):ny(a,o),i&&l&2048&&wv(o.alternate,o);break;case 24:ty(a,o,s,c,i),i&&l&2048&&Tv(o.alternate,o);break;default:ty(a,o,s,c,i)}t=t.sibling}}function ny(e,t){if(t.subtreeFlags&10256)for(t=t.child;t!==null;){var n=e,r=t,i=r.flags;switch(r.tag){case 22:ny(n,r),i&2048&&wv(r.alternate,r);break;case 24:ny(n,r),i&2048&&Tv(r.alternate,r);break;default:ny(n,r)}t=t.sibling}}var ry=8192;function iy(e,t,n){if(e.subtreeFlags&ry)for(e=e.child;e!==null;)ay(e,t,n),e=e.sibling}function ay(e,t,n){switch(e.tag){case 26:iy(e,t,n),e.flags&ry&&(e.memoizedState===null?(e=e.stateNode,(t&335544128)===t&&mx(n,e)):hx(n,hv,e.memoizedState,e.memoizedProps));break;case 5:iy(e,t,n),e.flags&ry&&(e=e.stateNode,(t&335544128)===t&&mx(n,e));break;case 3:case 4:var r=hv;hv=b8(e.stateNode.containerInfo),iy(e,t,n),hv=r;break;case 22:e.memoizedState===null&&((r=e.alternate)!==null&&r.memoizedState!==null?(r=ry,ry=16777216,iy(e,t,n),ry=r):iy(e,t,n));break;case 30:if((e.flags&ry)!==0&&(r=e.memoizedProps.name)!=null&&r!==`auto`){var i=e.stateNode;i.paired=null,e0===null&&(e0=new Map),e0.set(r,i)}iy(e,t,n);break;default:iy(e,t,n)}}function oy(e){var t=e.alternate;if(t!==null&&(e=t.child)!==null){t.child=null;do t=e.sibling,e.sibling=null,e=t;while(e!==null)}}function sy(e){var t=e.deletions;if(e.flags&16){if(t!==null)for(var n=0;n<t.length;n++){var r=t[n];S0=r,uy(r,e)}oy(e)}if(e.subtreeFlags&10256)for(e=e.child;e!==null;)cy(e),e=e.sibling}function cy(e){switch(e.tag){case 0:case 11:case 15:sy(e),e.flags&2048&&l1(9,e,e.return);break;case 3:case 12:sy(e);break;case 22:var t=e.stateNode;e.memoizedState!==null&&t._visibility&2&&(e.return===null||e.return.tag!==13)?(t._visibility&=-3,ly(e)):sy(e);break;default:sy(e)}}function ly(e){var t=e.deletions;if(e.flags&16){if(t!==null)for(var n=0;n<t.length;n++){var r=t[n];S0=r,uy(r,e)}oy(e)}for(e=e.child;e!==null;){switch((t=e).tag){case 0:case 11:case 15:l1(8,t,t.return),ly(t);break;case 22:(n=t.stateNode)._visibility&2&&(n._visibility&=-3,ly(t));break;default:ly(t)}e=e.sibling}}function uy(e,t){for(;S0!==null;){var n=S0;switch(n.tag){case 0:case 11:case 15:l1(8,n,t);break;case 23:case 22:if(n.memoizedState!==null&&n.memoizedState.cachePool!==null){var r=n.memoizedState.cachePool.pool;r!=null&&r.refCount++}break;case 24:ed(n.memoizedState.cache)}if((r=n.child)!==null)r.return=n,S0=r;else for(n=e;S0!==null;){r=S0;var i=r.sibling,a=r.return;if(ov(r),r===n){S0=null;break}if(i!==null){i.return=a,S0=i;break}S0=a}}}var dy={getCacheForType:function(e){var t=yu(Tu),n=t.data.get(e);return n===void 0&&(n=e(),t.data.set(e,n)),n},cacheSignal:function(){return yu(Tu).controller.signal}},fy=typeof WeakMap==`function`?WeakMap:Map,K=0,q=null,J=null,Y=0,X=0,py=null,my=!1,hy=!1,gy=!1,_y=0,vy=0,yy=0,by=0,xy=0,Sy=0,Cy=0,wy=null,Ty=null,Ey=!1,e2=0,t2=0,n2=1/0,r2=null,i2=null,a2=0,o2=null,s2=null,c2=0,l2=0,u2=null,d2=null,f2=null,p2=null,m2=null,h2=0,g2=null;function _2(){return K&2&&Y!==0?Y&-Y:M.T===null?bn():h3()}function v2(){if(Sy===0){if(!(Y&536870912)||L){var e=an;!((an<<=1)&3932160)&&(an=262144),Sy=e}else Sy=536870912}return(e=bf.current)!==null&&(e.flags|=32),Sy}function y2(e,t){if(t!=null){var n=e.stateNode,r=n.ref;r===null&&(r=n.ref=db(pc(e.memoizedProps,n))),p2===null&&(p2=[]),p2.push(t.bind(null,r))}}function b2(e,t,n){(e===q&&(X===2||X===9)||e.cancelPendingCommit!==null)&&(e4(e,0),w2(e,Y,Sy,!1)),mn(e,n),K&2&&e===q||(e===q&&(!(K&2)&&(by|=n),vy===4&&w2(e,Y,Sy,!1)),c3(e))}function x2(e,t,n){if(K&6)throw Error(i(327));var r=!n&&!(t&127)&&(t&e.expiredLanes)===0||ln(e,t),a=r?function(e,t){var n=K;K|=2;var r=r4(),a=i4();q!==e||Y!==t?(r2=null,n2=ht()+500,e4(e,t)):hy=ln(e,t);e:do try{if(X!==0&&J!==null){t=J;var o=py;t:switch(X){case 1:X=0,py=null,d4(e,t,o,1);break;case 2:case 9:if(hd(o)){X=0,py=null,u4(t);break}t=function(){X!==2&&X!==9||q!==e||(X=7),c3(e)},o.then(t,t);break e;case 3:X=7;break e;case 4:X=5;break e;case 7:hd(o)?(X=0,py=null,u4(t)):(X=0,py=null,d4(e,t,o,7));break;case 5:var s=null;switch(J.tag){case 26:s=J.memoizedState;case 5:case 27:var c=J;if(s?fx(s):c.stateNode.complete){X=0,py=null;var l=c.sibling;if(l!==null)J=l;else{var u=c.return;u===null?J=null:(J=u,f4(u))}break t}}X=0,py=null,d4(e,t,o,5);break;case 6:X=0,py=null,d4(e,t,o,6);break;case 8:E2(),vy=6;break e;default:throw Error(i(462))}}c4();break}catch(t){t4(e,t)}while(1);return du=uu=null,M.H=r,M.A=a,K=n,J===null?(q=null,Y=0,bc(),vy):0}(e,t):o4(e,t,!0),o=r;do{if(a===0){hy&&!r&&w2(e,t,0,!1);break}if(n=e.current.alternate,o&&!C2(n))a=o4(e,t,!1),o=!1;else{if(a===2){if(o=t,e.errorRecoveryDisabledLanes&o)var s=0;else s=e.pendingLanes&-536870913,s=s===0?s&536870912?536870912:0:s;if(s!==0){t=s;e:{var c=e;a=wy;var l=c.current.memoizedState.isDehydrated;if(l&&(e4(c,s).flags|=256),(s=o4(c,s,!1))!==2&&s!==6){if(gy&&!l){c.errorRecoveryDisabledLanes|=o,by|=o,a=4;break e}o=Ty,Ty=a,o!==null&&(Ty===null?Ty=o:Ty.push.apply(Ty,o))}a=s}if(o=!1,a!==2)continue}}if(a===1){e4(e,0),w2(e,t,0,!0);break}e:{switch(r=e,o=a){case 0:case 1:throw Error(i(345));case 4:if((t&4194048)!==t&&(t&62914560)!==t)break;case 6:w2(r,t,Sy,!my);break e;case 2:Ty=null;break;case 3:case 5:break;default:throw Error(i(329))}if((t&62914560)===t&&(a=e2+300-ht(),10<a)){if(w2(r,t,Sy,!my),cn(r,0,!0)!==0)break e;c2=t,r.timeoutHandle=x6(S2.bind(null,r,n,Ty,r2,Ey,t,Sy,by,Cy,my,o,`Throttled`,-0,0),a);break e}S2(r,n,Ty,r2,Ey,t,Sy,by,Cy,my,o,null,-0,0)}break}}while(1);c3(e)}function S2(e,t,n,r,i,a,o,s,c,l,u,d,f,p){e.timeoutHandle=-1;var m=t.subtreeFlags,h=(a&335544064)===a;d=null,(h||m&8192||(m&16785408)==16785408)&&(d={stylesheets:null,count:0,imgCount:0,imgBytes:0,suspenseyImages:[],waitingForImages:!0,waitingForViewTransition:!1,unsuspend:gi},e0=null,ay(t,a,d),h&&(m=d,h=e.containerInfo,(h=(h.nodeType===9?h:h.ownerDocument).__reactViewTransition)!=null&&(m.count++,m.waitingForViewTransition=!0,m=vx.bind(m),h.finished.then(m,m))),m=(a&62914560)===a?e2-ht():(a&4194048)===a?t2-ht():0,(m=function(e,t){return e.stylesheets&&e.count===0&&xx(e,e.stylesheets),0<e.count||0<e.imgCount?function(n){var r=setTimeout(function(){if(e.stylesheets&&xx(e,e.stylesheets),e.unsuspend){var t=e.unsuspend;e.unsuspend=null,t()}},6e4+t);0<e.imgBytes&&gx===0&&(gx=62500*function(){if(typeof performance.getEntriesByType==`function`){for(var e=0,t=0,n=performance.getEntriesByType(`resource`),r=0;r<n.length;r++){var i=n[r],a=i.transferSize,o=i.initiatorType,s=i.duration;if(a&&s&&f6(o)){for(o=0,s=i.responseEnd,r+=1;r<n.length;r++){var c=n[r],l=c.startTime;if(l>s)break;var u=c.transferSize,d=c.initiatorType;u&&f6(d)&&(c=c.responseEnd,o+=u*(c<s?1:(s-l)/(c-l)))}if(--r,t+=8*(a+o)/(i.duration/1e3),e++,10<e)break}}if(0<e)return t/e/1e6}return navigator.connection&&typeof(e=navigator.connection.downlink)==`number`?e:5}());var i=setTimeout(function(){if(e.waitingForImages=!1,e.count===0&&(e.stylesheets&&xx(e,e.stylesheets),e.unsuspend)){var t=e.unsuspend;e.unsuspend=null,t()}},(e.imgBytes>gx?50:800)+t);return e.unsuspend=n,function(){e.unsuspend=null,clearTimeout(r),clearTimeout(i)}}:null}(d,m))!==null)?(c2=a,e.cancelPendingCommit=m(m4.bind(null,e,t,a,n,r,i,o,s,c,l,u,d,null,f,p)),w2(e,a,o,!l)):m4(e,t,a,n,r,i,o,s,c,l,u,d)}function C2(e){for(var t=e;;){var n=t.tag;if((n===0||n===11||n===15)&&t.flags&16384&&(n=t.updateQueue)!==null&&(n=n.stores)!==null)for(var r=0;r<n.length;r++){var i=n[r],a=i.getSnapshot;i=i.value;try{if(!us(a(),i))return!1}catch{return!1}}if(n=t.child,t.subtreeFlags&16384&&n!==null)n.return=t,t=n;else{if(t===e)break;for(;t.sibling===null;){if(t.return===null||t.return===e)return!0;t=t.return}t.sibling.return=t.return,t=t.sibling}}return!0}function w2(e,t,n,r){t=un(e,t),t&=~xy,t&=~by,e.suspendedLanes|=t,e.pingedLanes&=~t,r&&(e.warmLanes|=t),r=e.expirationTimes;for(var i=t;0<i;){var a=31-en(i),o=1<<a;r[a]=-1,i&=~o}n!==0&&hn(e,n,t)}function T2(){return K&6?!0:(l3(0,!1),!1)}function E2(){if(J!==null){if(X===0)var e=J.return;else e=J,du=uu=null,xp(e),xd=null,Sd=0,e=J;for(;e!==null;)s1(e.alternate,e),e=e.return;J=null}}function e4(e,t){var n=e.timeoutHandle;return n!==-1&&(e.timeoutHandle=-1,S6(n)),(n=e.cancelPendingCommit)!==null&&(e.cancelPendingCommit=null,n()),c2=0,E2(),q=e,J=n=rl(e.current,null),Y=t,X=0,py=null,my=!1,hy=ln(e,t),gy=!1,Cy=Sy=xy=by=yy=vy=0,Ty=wy=null,Ey=!1,_y=un(e,t),bc(),n}function t4(e,t){H=null,M.H=rg,t===fd||t===md?(t=yd(),X=3):t===pd?(t=yd(),X=4):X=t===xg?8:typeof t==`object`&&t&&typeof t.then==`function`?6:1,py=t,J===null&&(vy=1,hg(e,dl(t,e.current)))}function n4(){var e=bf.current;return e===null?!0:(Y&4194048)===Y?xf===null:(Y&62914560)===Y||Y&536870912?e===xf:!1}function r4(){var e=M.H;return M.H=rg,e===null?rg:e}function i4(){var e=M.A;return M.A=dy,e}function a4(){vy=4,my||(Y&4194048)!==Y&&bf.current!==null||(hy=!0),!(yy&0x7ffffff)&&!(by&0x7ffffff)||q===null||w2(q,Y,Sy,!1)}function o4(e,t,n){var r=K;K|=2;var i=r4(),a=i4();(q!==e||Y!==t)&&(r2=null,e4(e,t)),t=!1;var o=vy;e:do try{if(X!==0&&J!==null){var s=J,c=py;switch(X){case 8:E2(),o=6;break e;case 3:case 2:case 9:case 6:bf.current===null&&(t=!0);var l=X;if(X=0,py=null,d4(e,s,c,l),n&&hy){o=0;break e}break;default:l=X,X=0,py=null,d4(e,s,c,l)}}s4(),o=vy;break}catch(t){t4(e,t)}while(1);return t&&e.shellSuspendCounter++,du=uu=null,K=r,M.H=i,M.A=a,J===null&&(q=null,Y=0,bc()),o}function s4(){for(;J!==null;)l4(J)}function c4(){for(;J!==null&&!pt();)l4(J)}function l4(e){var t=T_(e.alternate,e,_y);e.memoizedProps=e.pendingProps,t===null?f4(e):J=t}function u4(e){var t=e,n=t.alternate;switch(t.tag){case 15:case 0:t=c_(n,t,t.pendingProps,t.type,void 0,Y);break;case 11:t=c_(n,t,t.pendingProps,t.type.render,t.ref,Y);break;case 5:xp(t);var r=t;r===El&&(L?(au(r),r.tag===5&&r.stateNode!=null&&(I=r.stateNode)):(au(r),L=!0));default:s1(n,t),t=J=il(t,_y),t=T_(n,t,_y)}e.memoizedProps=e.pendingProps,t===null?f4(e):J=t}function d4(e,t,n,r){du=uu=null,xp(t),xd=null,Sd=0;var i=t.return;try{if(bg(e,i,t,n,Y)){vy=1,hg(e,dl(n,e.current)),J=null;return}}catch(t){if(i!==null)throw J=i,t;vy=1,hg(e,dl(n,e.current)),J=null;return}t.flags&32768?(L||r===1?e=!0:hy||Y&536870912?e=!1:(my=e=!0,(r===2||r===9||r===3||r===6)&&(r=bf.current)!==null&&r.tag===13&&(r.flags|=16384)),p4(t,e)):f4(t)}function f4(e){var t=e;do{if(t.flags&32768){p4(t,my);return}e=t.return;var n=a1(t.alternate,t,_y);if(n!==null){J=n;return}if((t=t.sibling)!==null){J=t;return}J=t=e}while(t!==null);vy===0&&(vy=5)}function p4(e,t){do{var n=o1(e.alternate,e);if(n!==null){n.flags&=32767,J=n;return}if((n=e.return)!==null&&(n.flags|=32768,n.subtreeFlags=0,n.deletions=null),!t&&(e=e.sibling)!==null){J=e;return}J=e=n}while(e!==null);vy=6,J=null}function m4(e,t,n,r,a,o,s,c,l,u,d,f){e.cancelPendingCommit=null;do x4();while(a2!==0);if(K&6)throw Error(i(327));if(t!==null){if(t===e.current)throw Error(i(177));e===q&&(J=q=null,Y=0),s2=t,o2=e,c2=n,u2=a,d2=r,function(e,t,n,r,i,a,o){var s=t.lanes|t.childLanes;if(l2=s,s|=yc,function(e,t,n,r,i,a){var o=e.pendingLanes;e.pendingLanes=n,e.suspendedLanes=0,e.pingedLanes=0,e.warmLanes=0,e.expiredLanes&=n,e.entangledLanes&=n,e.errorRecoveryDisabledLanes&=n,e.shellSuspendCounter=0;var s=e.entanglements,c=e.expirationTimes,l=e.hiddenUpdates;for(n=o&~n;0<n;){var u=31-en(n),d=1<<u;s[u]=0,c[u]=-1;var f=l[u];if(f!==null)for(l[u]=null,u=0;u<f.length;u++){var p=f[u];p!==null&&(p.lane&=-536870913)}n&=~d}r!==0&&hn(e,r,0),a!==0&&i===0&&e.tag!==0&&(e.suspendedLanes|=a&~(o&~t))}(e,n,s,r,i,a),p2=null,(n&335544064)===n?(m2=function(e){var t=e.transitionTypes;return e.transitionTypes=null,t}(e),r=10262):(m2=null,r=10256),(t.subtreeFlags&r)!==0||(t.flags&r)!==0?(e.callbackNode=null,e.callbackPriority=0,function(e,t){return dt(e,t)}(yt,function(){return S4(),null})):(e.callbackNode=null,e.callbackPriority=0),E1=!1,r=!!(t.flags&13878),t.subtreeFlags&13878||r){r=M.T,M.T=null,i=N.p,N.p=2,a=K,K|=4;try{ev(e,t,n)}finally{K=a,N.p=i,M.T=r}}a2=1,E1?f2=function(e,t,n,r,i,a,o,s,c){var l=t.nodeType===9?t:t.ownerDocument;try{var u=l.startViewTransition({update:function(){var t=l.defaultView,n=t.navigation&&t.navigation.transition,o=l.fonts.status;r();var s=[];if(o===`loaded`&&(cb(l),l.fonts.status===`loading`&&s.push(l.fonts.ready)),o=s.length,e!==null)for(var c=e.suspenseyImages,u=0,d=0;d<c.length;d++){var f=c[d];if(!f.complete){var p=f.getBoundingClientRect();if(0<p.bottom&&0<p.right&&p.top<t.innerHeight&&p.left<t.innerWidth){if((u+=px(f))>gx){s.length=o;break}f=new Promise(lb.bind(f)),s.push(f)}}}if(0<s.length)return t=Promise.race([Promise.all(s),new Promise(function(e){return setTimeout(e,500)})]).then(i,i),(n?Promise.allSettled([n.finished,t]):t).then(a,a);if(i(),n)return n.finished.then(a,a);a()},types:n});l.__reactViewTransition=u;var d=[];return u.ready.then(function(){for(var e=l.documentElement.getAnimations({subtree:!0}),t=0;t<e.length;t++){var n=e[t],r=n.effect,i=r.pseudoElement;if(i!=null&&i.startsWith(`::view-transition`)){d.push(n),n=r.getKeyframes();for(var a=i=void 0,s=!0,c=0;c<n.length;c++){var u=n[c],f=u.width;if(i===void 0)i=f;else if(i!==f){s=!1;break}if(f=u.height,a===void 0)a=f;else if(a!==f){s=!1;break}delete u.width,delete u.height,u.transform===`none`&&delete u.transform}s&&i!==void 0&&a!==void 0&&(r.setKeyframes(n),(s=getComputedStyle(r.target,r.pseudoElement)).width!==i||s.height!==a)&&(s=n[0],s.width=i,s.height=a,s=n[n.length-1],s.width=i,s.height=a,r.setKeyframes(n))}}o()},function(e){l.__reactViewTransition===u&&(l.__reactViewTransition=null);try{if(typeof e==`object`&&e)switch(e.name){case`InvalidStateError`:(e.message===`View transition was skipped because document visibility state is hidden.`||e.message===`Skipping view transition because document visibility state has become hidden.`||e.message===`Skipping view transition because viewport size changed.`||e.message===`Transition was aborted because of invalid state`)&&(e=null)}e!==null&&c(e)}finally{r(),i(),o()}}),u.finished.finally(function(){for(var e=0;e<d.length;e++)d[e].cancel();l.__reactViewTransition===u&&(l.__reactViewTransition=null),s()}),u}catch{return r(),i(),o(),null}}(o,e.containerInfo,m2,_4,v4,g4,y4,S4,h4,null,null):(_4(),v4(),y4())}(e,t,n,s,c,l,f)}}function h4(e){a2!==0&&(0,o2.onRecoverableError)(e,{componentStack:null})}function g4(){a2===3&&(a2=0,bv(s2,o2),a2=4)}function _4(){if(a2===1){a2=0;var e=o2,t=s2,n=c2,r=!!(t.flags&13878);if(t.subtreeFlags&13878||r){r=M.T,M.T=null;var i=N.p;N.p=2;var a=K;K|=4;try{w0=T0=!1,gv(t,e,n),n=m6;var o=gs(e.containerInfo),s=n.focusedElem,c=n.selectionRange;if(o!==s&&s&&s.ownerDocument&&hs(s.ownerDocument.documentElement,s)){if(c!==null&&_s(s)){var l=c.start,u=c.end;if(u===void 0&&(u=l),`selectionStart`in s)s.selectionStart=l,s.selectionEnd=Math.min(u,s.value.length);else{var d=s.ownerDocument||document,f=d&&d.defaultView||window;if(f.getSelection){var p=f.getSelection(),m=s.textContent.length,h=Math.min(c.start,m),g=c.end===void 0?h:Math.min(c.end,m);!p.extend&&h>g&&(o=g,g=h,h=o);var _=ms(s,h),v=ms(s,g);if(_&&v&&(p.rangeCount!==1||p.anchorNode!==_.node||p.anchorOffset!==_.offset||p.focusNode!==v.node||p.focusOffset!==v.offset)){var y=d.createRange();y.setStart(_.node,_.offset),p.removeAllRanges(),h>g?(p.addRange(y),p.extend(v.node,v.offset)):(y.setEnd(v.node,v.offset),p.addRange(y))}}}}for(d=[],p=s;p=p.parentNode;)p.nodeType===1&&d.push({element:p,left:p.scrollLeft,top:p.scrollTop});for(typeof s.focus==`function`&&s.focus(),s=0;s<d.length;s++){var b=d[s];b.element.scrollLeft=b.left,b.element.scrollTop=b.top}}r5=!!p6,m6=p6=null}finally{K=a,N.p=i,M.T=r}}e.current=t,a2=2}}function v4(){if(a2===2){a2=0;var e=o2,t=s2,n=!!(t.flags&8772);if(t.subtreeFlags&8772||n){n=M.T,M.T=null;var r=N.p;N.p=2;var i=K;K|=4;try{nv(e,t.alternate,t)}finally{K=i,N.p=r,M.T=n}}a2=3}}function y4(){if(a2===4||a2===3){a2=0;var e=f2;f2=null,mt();var t=o2,n=s2,r=c2,i=d2,a=(r&335544064)===r?10262:10256;if((n.subtreeFlags&a)!==0||(n.flags&a)!==0?a2=5:(a2=0,s2=o2=null,b4(t,t.pendingLanes)),(a=t.pendingLanes)===0&&(i2=null),yn(r),n=n.stateNode,Tt&&typeof Tt.onCommitFiberRoot==`function`)try{Tt.onCommitFiberRoot(wt,n,void 0,(n.current.flags&128)==128)}catch{}if(i!==null){n=M.T,a=N.p,N.p=2,M.T=null;try{for(var o=t.onRecoverableError,s=0;s<i.length;s++){var c=i[s];o(c.value,{componentStack:c.stack})}}finally{M.T=n,N.p=a}}if(i=p2,o=m2,m2=null,i!==null&&(p2=null,o===null&&(o=[]),e!==null))for(c=0;c<i.length;c++)(n=(0,i[c])(o))!==void 0&&e.finished.finally(n);c2&3&&x4(),c3(t),a=t.pendingLanes,r&261930&&a&42?t===g2?h2++:(h2=0,g2=t):(h2=0,g2=null),l3(0,!1)}}function b4(e,t){(e.pooledCacheLanes&=t)===0&&(t=e.pooledCache)!=null&&(e.pooledCache=null,ed(t))}function x4(){return f2!==null&&(f2.skipTransition(),f2=null),_4(),v4(),y4(),S4()}function S4(){if(a2!==5)return!1;var e=o2,t=l2;l2=0;var n=yn(c2),r=M.T,a=N.p;try{N.p=32>n?32:n,M.T=null,n=u2,u2=null;var o=o2,s=c2;if(a2=0,s2=o2=null,c2=0,K&6)throw Error(i(331));var c=K;if(K|=4,cy(o.current),ey(o,o.current,s,n),K=c,l3(0,!1),Tt&&typeof Tt.onPostCommitFiberRoot==`function`)try{Tt.onPostCommitFiberRoot(wt,o)}catch{}return!0}finally{N.p=a,M.T=r,b4(e,t)}}function C4(e,t,n){t=dl(n,t),t=_g(e.stateNode,t,2),(e=sf(e,t,2))!==null&&(mn(e,2),c3(e))}function Z(e,t,n){if(e.tag===3)C4(e,e,n);else for(;t!==null;){if(t.tag===3){C4(t,e,n);break}if(t.tag===1){var r=t.stateNode;if(typeof t.type.getDerivedStateFromError==`function`||typeof r.componentDidCatch==`function`&&(i2===null||!i2.has(r))){e=dl(n,e),n=vg(2),(r=sf(t,n,2))!==null&&(yg(n,r,t,e),mn(r,2),c3(r));break}}t=t.return}}function w4(e,t,n){var r=e.pingCache;if(r===null){r=e.pingCache=new fy;var i=new Set;r.set(t,i)}else(i=r.get(t))===void 0&&(i=new Set,r.set(t,i));i.has(n)||(gy=!0,i.add(n),e=T4.bind(null,e,t,n),t.then(e,e))}function T4(e,t,n){var r=e.pingCache;r!==null&&r.delete(t),e.pingedLanes|=e.suspendedLanes&n,e.warmLanes&=~n,q===e&&(Y&n)===n&&(vy===4||vy===3&&(Y&62914560)===Y&&300>ht()-e2?K&2?xy|=n:e4(e,0):xy|=n,Cy===Y&&(Cy=0)),c3(e)}function E4(e,t){t===0&&(t=fn()),(e=Cc(e,t))!==null&&(mn(e,t),c3(e))}function e3(e){var t=e.memoizedState,n=0;t!==null&&(n=t.retryLane),E4(e,n)}function t3(e,t){var n=0;switch(e.tag){case 31:case 13:var r=e.stateNode,a=e.memoizedState;a!==null&&(n=a.retryLane);break;case 19:r=e.stateNode;break;case 22:r=e.stateNode._retryCache;break;default:throw Error(i(314))}r!==null&&r.delete(t),E4(e,n)}var n3=null,r3=null,i3=!1,a3=!1,o3=!1,s3=0;function c3(e){e!==r3&&e.next===null&&(r3===null?n3=r3=e:r3=r3.next=e),a3=!0,i3||(i3=!0,T6(function(){K&6?dt(_t,u3):d3()}))}function l3(e,t){if(!o3&&a3){o3=!0;do for(var n=!1,r=n3;r!==null;){if(!t){if(e!==0){var i=r.pendingLanes;if(i===0)var a=0;else{var o=r.suspendedLanes,s=r.pingedLanes;a=(1<<31-en(42|e)+1)-1,a&=i&~(o&~s),a=a&0xc000095?a&0xc000095|1:a?a|2:0}a!==0&&(n=!0,m3(r,a))}else a=Y,!((a=cn(r,r===q?a:0,r.cancelPendingCommit!==null||r.timeoutHandle!==-1))&3)||ln(r,a)||(n=!0,m3(r,a))}r=r.next}while(n);o3=!1}}function u3(){d3()}function d3(){a3=i3=!1;var e=0;s3!==0&&function(){var e=window.event;return e&&e.type===`popstate`?e!==b6&&(b6=e,!0):(b6=null,!1)}()&&(e=s3);for(var t=ht(),n=null,r=n3;r!==null;){var i=r.next,a=f3(r,t);a===0?(r.next=null,n===null?n3=i:n.next=i,i===null&&(r3=n)):(n=r,(e!==0||a&3)&&(a3=!0)),r=i}a2!==0&&a2!==5||l3(e,!1),s3!==0&&(s3=0)}function f3(e,t){for(var n=e.suspendedLanes,r=e.pingedLanes,i=e.expirationTimes,a=e.pendingLanes&-62914561;0<a;){var o=31-en(a),s=1<<o,c=i[o];c===-1?((s&n)===0||(s&r)!==0)&&(i[o]=dn(s,t)):c<=t&&(e.expiredLanes|=s),a&=~s}if(t=q,n=Y,n=cn(e,e===t?n:0,e.cancelPendingCommit!==null||e.timeoutHandle!==-1),r=e.callbackNode,n===0||e===t&&(X===2||X===9)||e.cancelPendingCommit!==null)return r!==null&&r!==null&&ft(r),e.callbackNode=null,e.callbackPriority=0;if(!(n&3)||ln(e,n)){if((t=n&-n)===e.callbackPriority)return t;switch(r!==null&&ft(r),yn(n)){case 2:case 8:n=vt;break;case 32:n=yt;break;case 268435456:n=xt;break;default:n=yt}return r=p3.bind(null,e),n=dt(n,r),e.callbackPriority=t,e.callbackNode=n,t}return r!==null&&r!==null&&ft(r),e.callbackPriority=2,e.callbackNode=null,2}function p3(e,t){if(a2!==0&&a2!==5)return e.callbackNode=null,e.callbackPriority=0,null;var n=e.callbackNode;if(x4()&&e.callbackNode!==n)return null;var r=Y;return(r=cn(e,e===q?r:0,e.cancelPendingCommit!==null||e.timeoutHandle!==-1))===0?null:(x2(e,r,t),f3(e,ht()),e.callbackNode!=null&&e.callbackNode===n?p3.bind(null,e):null)}function m3(e,t){if(x4())return null;x2(e,t,!0)}function h3(){if(s3===0){var e=ad;e===0&&(e=rn,!((rn<<=1)&261888)&&(rn=256)),s3=e}return s3}function g3(e){return e==null||typeof e==`symbol`||typeof e==`boolean`?null:typeof e==`function`?e:hi(e)}for(var _3=0;_3<uc.length;_3++){var v3=uc[_3];dc(v3.toLowerCase(),`on`+(v3[0].toUpperCase()+v3.slice(1)))}dc(nc,`onAnimationEnd`),dc(rc,`onAnimationIteration`),dc(ic,`onAnimationStart`),dc(`dblclick`,`onDoubleClick`),dc(`focusin`,`onFocus`),dc(`focusout`,`onBlur`),dc(ac,`onTransitionRun`),dc(oc,`onTransitionStart`),dc(sc,`onTransitionCancel`),dc(cc,`onTransitionEnd`),hr(`onMouseEnter`,[`mouseout`,`mouseover`]),hr(`onMouseLeave`,[`mouseout`,`mouseover`]),hr(`onPointerEnter`,[`pointerout`,`pointerover`]),hr(`onPointerLeave`,[`pointerout`,`pointerover`]),mr(`onChange`,`change click focusin focusout input keydown keyup selectionchange`.split(` `)),mr(`onSelect`,`focusout contextmenu dragend focusin keydown keyup mousedown mouseup selectionchange`.split(` `)),mr(`onBeforeInput`,[`compositionend`,`keypress`,`textInput`,`paste`]),mr(`onCompositionEnd`,`compositionend focusout keydown keypress keyup mousedown`.split(` `)),mr(`onCompositionStart`,`compositionstart focusout keydown keypress keyup mousedown`.split(` `)),mr(`onCompositionUpdate`,`compositionupdate focusout keydown keypress keyup mousedown`.split(` `));var y3=`abort canplay canplaythrough durationchange emptied encrypted ended error loadeddata loadedmetadata loadstart pause play playing progress ratechange resize seeked seeking stalled suspend timeupdate volumechange waiting`.split(` `),b3=new Set(`beforetoggle cancel close invalid load scroll scrollend toggle`.split(` `).concat(y3));function x3(e,t){t=!!(t&4);for(var n=0;n<e.length;n++){var r=e[n],i=r.event;r=r.listeners;e:{var a=void 0;if(t)for(var o=r.length-1;0<=o;o--){var s=r[o],c=s.instance,l=s.currentTarget;if(s=s.listener,c!==a&&i.isPropagationStopped())break e;a=s,i.currentTarget=l;try{a(i)}catch(e){gc(e)}i.currentTarget=null,a=c}else for(o=0;o<r.length;o++){if(s=r[o],c=s.instance,l=s.currentTarget,s=s.listener,c!==a&&i.isPropagationStopped())break e;a=s,i.currentTarget=l;try{a(i)}catch(e){gc(e)}i.currentTarget=null,a=c}}}}function Q(e,t){var n=t[En];n===void 0&&(n=t[En]=new Set);var r=e+`__bubble`;n.has(r)||(T3(t,e,2,!1),n.add(r))}function S3(e,t,n){var r=0;t&&(r|=4),T3(n,e,r,t)}var C3=`_reactListening`+Math.random().toString(36).slice(2);function w3(e){if(!e[C3]){e[C3]=!0,fr.forEach(function(t){t!==`selectionchange`&&(b3.has(t)||S3(t,!1,e),S3(t,!0,e))});var t=e.nodeType===9?e:e.ownerDocument;t===null||t[C3]||(t[C3]=!0,S3(`selectionchange`,!1,t))}}function T3(e,t,n,r){switch(u5(t)){case 2:var i=i5;break;case 8:i=a5;break;default:i=o5}n=i.bind(null,t,n,e),i=void 0,!Ei||t!==`touchstart`&&t!==`touchmove`&&t!==`wheel`||(i=!0),r?i===void 0?e.addEventListener(t,n,!0):e.addEventListener(t,n,{capture:!0,passive:i}):i===void 0?e.addEventListener(t,n,!1):e.addEventListener(t,n,{passive:i})}function E3(e,t,n,r,i){var o=r;if(!(t&1)&&!(t&2)&&r!==null)e:for(;;){if(r===null)return;var s=r.tag;if(s===3||s===4){var c=r.stateNode.containerInfo;if(c===i)break;if(s===4)for(s=r.return;s!==null;){var l=s.tag;if((l===3||l===4)&&s.stateNode.containerInfo===i)return;s=s.return}for(;c!==null;){if((s=or(c))===null)return;if((l=s.tag)===5||l===6||l===26||l===27){r=o=s;continue e}c=c.parentNode}}r=r.return}Ci(function(){var r=o,i=vi(n),s=[];e:{var c=lc.get(e);if(c!==void 0){var l=ua,u=e;switch(e){case`keypress`:if(aa(n)===0)break e;case`keydown`:case`keyup`:l=to;break;case`focusin`:u=`focus`,l=ya;break;case`focusout`:u=`blur`,l=ya;break;case`beforeblur`:case`afterblur`:l=ya;break;case`click`:if(n.button===2)break e;case`auxclick`:case`dblclick`:case`mousedown`:case`mousemove`:case`mouseup`:case`mouseout`:case`mouseover`:case`contextmenu`:l=_a;break;case`drag`:case`dragend`:case`dragenter`:case`dragexit`:case`dragleave`:case`dragover`:case`dragstart`:case`drop`:l=va;break;case`touchcancel`:case`touchend`:case`touchmove`:case`touchstart`:l=io;break;case nc:case rc:case ic:l=ba;break;case cc:l=ao;break;case`scroll`:case`scrollend`:l=fa;break;case`wheel`:l=oo;break;case`copy`:case`cut`:case`paste`:l=xa;break;case`gotpointercapture`:case`lostpointercapture`:case`pointercancel`:case`pointerdown`:case`pointermove`:case`pointerout`:case`pointerover`:case`pointerup`:l=no;break;case`submit`:l=ro;break;case`toggle`:case`beforetoggle`:l=so}var d=!!(t&4),f=!d&&(e===`scroll`||e===`scrollend`),p=d?c===null?null:c+`Capture`:c;d=[];for(var m=r,h;m!==null;){var g=m;if(h=g.stateNode,(g=g.tag)!==5&&g!==26&&g!==27||h===null||p===null||(g=wi(m,p))!=null&&d.push(e6(m,g,h)),f)break;m=m.return}0<d.length&&(c=new l(c,u,null,n,i),s.push({event:c,listeners:d}))}}if(!(t&7)){e:{if(l=e===`mouseover`||e===`pointerover`,c=e===`mouseout`||e===`pointerout`,l&&n!==_i&&(u=n.relatedTarget||n.fromElement)&&(or(u)||u[Tn]))break e;(c||l)&&(u=i.window===i?i:(l=i.ownerDocument)?l.defaultView||l.parentWindow:window,c?(l=n.relatedTarget||n.toElement,c=r,(l=l?or(l):null)!==null&&(f=a(l),d=l.tag,l!==f||d!==5&&d!==27&&d!==6)&&(l=null)):(c=null,l=r),c!==l&&(d=_a,g=`onMouseLeave`,p=`onMouseEnter`,m=`mouse`,(e===`pointerout`||e===`pointerover`)&&(d=no,g=`onPointerLeave`,p=`onPointerEnter`,m=`pointer`),f=c==null?u:cr(c),h=l==null?u:cr(l),u=new d(g,m+`leave`,c,n,i),u.target=f,u.relatedTarget=h,g=null,or(i)===r&&(d=new d(p,m+`enter`,l,n,i),d.target=h,d.relatedTarget=f,g=d),f=g,d=c&&l?w(c,l,n6):null,c!==null&&r6(s,u,c,d,!1),l!==null&&f!==null&&r6(s,f,l,d,!0)))}e:{if(c=r?cr(r):window,(l=c.nodeName&&c.nodeName.toLowerCase())===`select`||l===`input`&&c.type===`file`)var _=Eo;else if(bo(c)){if(es)_=ls;else{_=ss;var v=os}}else!(l=c.nodeName)||l.toLowerCase()!==`input`||c.type!==`checkbox`&&c.type!==`radio`?r&&fi(r.elementType)&&(_=Eo):_=cs;if(_&&=_(e,r)){xo(s,_,n,i);break e}v&&v(e,c,r)}switch(v=r?cr(r):window,e){case`focusin`:(bo(v)||v.contentEditable===`true`)&&(ys=v,bs=r,xs=null);break;case`focusout`:xs=bs=ys=null;break;case`mousedown`:Ss=!0;break;case`contextmenu`:case`mouseup`:case`dragend`:Ss=!1,Cs(s,n,i);break;case`selectionchange`:if(vs)break;case`keydown`:case`keyup`:Cs(s,n,i)}var y;if(lo)e:{switch(e){case`compositionstart`:var b=`onCompositionStart`;break e;case`compositionend`:b=`onCompositionEnd`;break e;case`compositionupdate`:b=`onCompositionUpdate`;break e}b=void 0}else vo?go(e,n)&&(b=`onCompositionEnd`):e===`keydown`&&n.keyCode===229&&(b=`onCompositionStart`);b&&(po&&n.locale!==`ko`&&(vo||b!==`onCompositionStart`?b===`onCompositionEnd`&&vo&&(y=ia()):(ta=i,na=`value`in ta?ta.value:ta.textContent,vo=!0)),v=t6(r,b),0<v.length&&(b=new Sa(b,e,null,n,i),s.push({event:b,listeners:v}),(y||(y=_o(n))!==null)&&(b.data=y))),(y=fo?function(e,t){switch(e){case`compositionend`:return _o(t);case`keypress`:return t.which===32?(ho=!0,mo):null;case`textInput`:return(e=t.data)===mo&&ho?null:e;default:return null}}(e,n):function(e,t){if(vo)return e===`compositionend`||!lo&&go(e,t)?(e=ia(),ra=na=ta=null,vo=!1,e):null;switch(e){case`paste`:return null;case`keypress`:if(!(t.ctrlKey||t.altKey||t.metaKey)||t.ctrlKey&&t.altKey){if(t.char&&1<t.char.length)return t.char;if(t.which)return String.fromCharCode(t.which)}return null;case`compositionend`:return po&&t.locale!==`ko`?null:t.data;default:return null}}(e,n))&&(b=t6(r,`onBeforeInput`),0<b.length&&(v=new Sa(`onBeforeInput`,`beforeinput`,null,n,i),s.push({event:v,listeners:b}),v.data=y)),function(e,t,n,r,i){if(t===`submit`&&n&&n.stateNode===i){var a=g3((i[wn]||null).action),o=r.submitter;o&&(t=(t=o[wn]||null)?g3(t.formAction):o.getAttribute(`formAction`))!==null&&(a=t,o=null);var s=new ua(`action`,`action`,null,r,i);e.push({event:s,listeners:[{instance:null,listener:function(){if(r.defaultPrevented){if(s3!==0){var e=new FormData(i,o);gh(n,{pending:!0,data:e,method:i.method,action:a},null,e)}}else typeof a==`function`&&(s.preventDefault(),e=new FormData(i,o),gh(n,{pending:!0,data:e,method:i.method,action:a},a,e))},currentTarget:i}]})}}(s,e,r,n,i)}x3(s,t)})}function e6(e,t,n){return{instance:e,listener:t,currentTarget:n}}function t6(e,t){for(var n=t+`Capture`,r=[];e!==null;){var i=e,a=i.stateNode;if((i=i.tag)!==5&&i!==26&&i!==27||a===null||((i=wi(e,n))!=null&&r.unshift(e6(e,i,a)),(i=wi(e,t))!=null&&r.push(e6(e,i,a))),e.tag===3)return r;e=e.return}return[]}function n6(e){if(e===null)return null;do e=e.return;while(e&&e.tag!==5&&e.tag!==27);return e||null}function r6(e,t,n,r,i){for(var a=t._reactName,o=[];n!==null&&n!==r;){var s=n,c=s.alternate,l=s.stateNode;if(s=s.tag,c!==null&&c===r)break;s!==5&&s!==26&&s!==27||l===null||(c=l,i?(l=wi(n,a))!=null&&o.unshift(e6(n,l,c)):i||(l=wi(n,a))!=null&&o.push(e6(n,l,c))),n=n.return}o.length!==0&&e.push({event:t,listeners:o})}var i6=/\r\n?/g,a6=/\u0000|\uFFFD/g;function o6(e){return(typeof e==`string`?e:``+e).replace(i6,`
`).replace(a6,``)}function s6(e,t){return t=o6(t),o6(e)===t}function $(e,t,n,r,a,o){switch(n){case`children`:if(typeof r==`string`)t===`body`||t===`textarea`&&r===``||ci(e,r);else if(typeof r==`number`||typeof r==`bigint`)t!==`body`&&ci(e,``+r);else return;break;case`className`:xr(e,`class`,r);break;case`tabIndex`:xr(e,`tabindex`,r);break;case`dir`:case`role`:case`viewBox`:case`width`:case`height`:xr(e,n,r);break;case`style`:di(e,r,o);return;case`data`:if(t!==`object`){xr(e,`data`,r);break}case`src`:case`href`:if(r===``&&(t!==`a`||n!==`href`)||r==null||typeof r==`function`||typeof r==`symbol`||typeof r==`boolean`){e.removeAttribute(n);break}r=hi(r),e.setAttribute(n,r);break;case`action`:case`formAction`:if(typeof r==`function`){e.setAttribute(n,`javascript:throw new Error('A React form was unexpectedly submitted. If you called form.submit() manually, consider using form.requestSubmit() instead. If you\\'re trying to use event.stopPropagation() in a submit event handler, consider also calling event.preventDefault().')`);break}if(typeof o==`function`&&(n===`formAction`?(t!==`input`&&$(e,t,`name`,a.name,a,null),$(e,t,`formEncType`,a.formEncType,a,null),$(e,t,`formMethod`,a.formMethod,a,null),$(e,t,`formTarget`,a.formTarget,a,null)):($(e,t,`encType`,a.encType,a,null),$(e,t,`method`,a.method,a,null),$(e,t,`target`,a.target,a,null))),r==null||typeof r==`symbol`||typeof r==`boolean`){e.removeAttribute(n);break}r=hi(r),e.setAttribute(n,r);break;case`onClick`:r!=null&&(e.onclick=gi);return;case`onScroll`:r!=null&&Q(`scroll`,e);return;case`onScrollEnd`:r!=null&&Q(`scrollend`,e);return;case`dangerouslySetInnerHTML`:if(r!=null){if(typeof r!=`object`||!(`__html`in r))throw Error(i(61));if((n=r.__html)!=null){if(a.children!=null)throw Error(i(60));o?.__html!==n&&(e.innerHTML=n)}}break;case`multiple`:e.multiple=r&&typeof r!=`function`&&typeof r!=`symbol`;break;case`muted`:e.muted=r&&typeof r!=`function`&&typeof r!=`symbol`;break;case`suppressContentEditableWarning`:case`suppressHydrationWarning`:case`defaultValue`:case`defaultChecked`:case`innerHTML`:case`ref`:case`autoFocus`:break;case`xlinkHref`:if(r==null||typeof r==`function`||typeof r==`boolean`||typeof r==`symbol`){e.removeAttribute(`xlink:href`);break}n=hi(r),e.setAttributeNS(`http://www.w3.org/1999/xlink`,`xlink:href`,n);break;case`contentEditable`:case`spellCheck`:case`draggable`:case`value`:case`autoReverse`:case`externalResourcesRequired`:case`focusable`:case`preserveAlpha`:r!=null&&typeof r!=`function`&&typeof r!=`symbol`?e.setAttribute(n,r):e.removeAttribute(n);break;case`inert`:case`allowFullScreen`:case`async`:case`autoPlay`:case`controls`:case`credentialless`:case`default`:case`defer`:case`disabled`:case`disablePictureInPicture`:case`disableRemotePlayback`:case`formNoValidate`:case`hidden`:case`loop`:case`noModule`:case`noValidate`:case`open`:case`playsInline`:case`readOnly`:case`required`:case`reversed`:case`scoped`:case`seamless`:case`itemScope`:r&&typeof r!=`function`&&typeof r!=`symbol`?e.setAttribute(n,``):e.removeAttribute(n);break;case`capture`:case`download`:!0===r?e.setAttribute(n,``):!1!==r&&r!=null&&typeof r!=`function`&&typeof r!=`symbol`?e.setAttribute(n,r):e.removeAttribute(n);break;case`cols`:case`rows`:case`size`:case`span`:r!=null&&typeof r!=`function`&&typeof r!=`symbol`&&!isNaN(r)&&1<=r?e.setAttribute(n,r):e.removeAttribute(n);break;case`rowSpan`:case`start`:r==null||typeof r==`function`||typeof r==`symbol`||isNaN(r)?e.removeAttribute(n):e.setAttribute(n,r);break;case`popover`:Q(`beforetoggle`,e),Q(`toggle`,e),br(e,`popover`,r);break;case`xlinkActuate`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:actuate`,r);break;case`xlinkArcrole`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:arcrole`,r);break;case`xlinkRole`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:role`,r);break;case`xlinkShow`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:show`,r);break;case`xlinkTitle`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:title`,r);break;case`xlinkType`:Sr(e,`http://www.w3.org/1999/xlink`,`xlink:type`,r);break;case`xmlBase`:Sr(e,`http://www.w3.org/XML/1998/namespace`,`xml:base`,r);break;case`xmlLang`:Sr(e,`http://www.w3.org/XML/1998/namespace`,`xml:lang`,r);break;case`xmlSpace`:Sr(e,`http://www.w3.org/XML/1998/namespace`,`xml:space`,r);break;case`is`:br(e,`is`,r);break;case`innerText`:case`textContent`:return;default:if(!(2<n.length)||n[0]!==`o`&&n[0]!==`O`||n[1]!==`n`&&n[1]!==`N`)n=pi.get(n)||n,br(e,n,r);else return}F=!0}function c6(e,t,n,r,a,o){switch(n){case`style`:di(e,r,o);return;case`dangerouslySetInnerHTML`:if(r!=null){if(typeof r!=`object`||!(`__html`in r))throw Error(i(61));if((n=r.__html)!=null){if(a.children!=null)throw Error(i(60));o?.__html!==n&&(e.innerHTML=n)}}break;case`children`:if(typeof r==`string`)ci(e,r);else if(typeof r==`number`||typeof r==`bigint`)ci(e,``+r);else return;break;case`onScroll`:r!=null&&Q(`scroll`,e);return;case`onScrollEnd`:r!=null&&Q(`scrollend`,e);return;case`onClick`:r!=null&&(e.onclick=gi);return;case`suppressContentEditableWarning`:case`suppressHydrationWarning`:case`innerHTML`:case`ref`:case`innerText`:case`textContent`:return;default:if(!pr.hasOwnProperty(n))e:{if(n[0]===`o`&&n[1]===`n`&&(a=n.endsWith(`Capture`),o=n.slice(2,a?n.length-7:void 0),t=e[wn]||null,typeof(t=t==null?null:t[n])==`function`&&e.removeEventListener(o,t,a),typeof r==`function`)){typeof t!=`function`&&t!==null&&(n in e?e[n]=null:e.hasAttribute(n)&&e.removeAttribute(n)),e.addEventListener(o,r,a);break e}F=!0,n in e?e[n]=r:!0===r?e.setAttribute(n,``):br(e,n,r)}return}F=!0}function l6(e,t,n){switch(t){case`div`:case`span`:case`svg`:case`path`:case`a`:case`g`:case`p`:case`li`:break;case`img`:Q(`error`,e),Q(`load`,e);var r=!1,a=!1,o;for(o in n)if(n.hasOwnProperty(o)){var s=n[o];if(s!=null)switch(o){case`src`:r=!0;break;case`srcSet`:a=!0;break;case`children`:case`dangerouslySetInnerHTML`:throw Error(i(137,t));default:$(e,t,o,s,n,null)}}a&&$(e,t,`srcSet`,n.srcSet,n,null),r&&$(e,t,`src`,n.src,n,null);return;case`input`:Q(`invalid`,e);var c=o=s=a=null,l=null,u=null;for(r in n)if(n.hasOwnProperty(r)){var d=n[r];if(d!=null)switch(r){case`name`:a=d;break;case`type`:s=d;break;case`checked`:l=d;break;case`defaultChecked`:u=d;break;case`value`:o=d;break;case`defaultValue`:c=d;break;case`children`:case`dangerouslySetInnerHTML`:if(d!=null)throw Error(i(137,t));break;default:$(e,t,r,d,n,null)}}ri(e,o,c,l,u,s,a,!1);return;case`select`:for(a in Q(`invalid`,e),r=s=o=null,n)if(n.hasOwnProperty(a)&&(c=n[a])!=null)switch(a){case`value`:o=c;break;case`defaultValue`:s=c;break;case`multiple`:r=c;default:$(e,t,a,c,n,null)}t=o,n=s,e.multiple=!!r,t==null?n!=null&&ai(e,!!r,n,!0):ai(e,!!r,t,!1);return;case`textarea`:for(s in Q(`invalid`,e),o=a=r=null,n)if(n.hasOwnProperty(s)&&(c=n[s])!=null)switch(s){case`value`:r=c;break;case`defaultValue`:a=c;break;case`children`:o=c;break;case`dangerouslySetInnerHTML`:if(c!=null)throw Error(i(91));break;default:$(e,t,s,c,n,null)}si(e,r,a,o);return;case`option`:for(l in n)n.hasOwnProperty(l)&&(r=n[l])!=null&&(l===`selected`?e.selected=r&&typeof r!=`function`&&typeof r!=`symbol`:$(e,t,l,r,n,null));return;case`dialog`:Q(`beforetoggle`,e),Q(`toggle`,e),Q(`cancel`,e),Q(`close`,e);break;case`iframe`:case`object`:Q(`load`,e);break;case`video`:case`audio`:for(r=0;r<y3.length;r++)Q(y3[r],e);break;case`image`:Q(`error`,e),Q(`load`,e);break;case`details`:Q(`toggle`,e);break;case`embed`:case`source`:case`link`:Q(`error`,e),Q(`load`,e);case`area`:case`base`:case`br`:case`col`:case`hr`:case`keygen`:case`meta`:case`param`:case`track`:case`wbr`:case`menuitem`:for(u in n)if(n.hasOwnProperty(u)&&(r=n[u])!=null)switch(u){case`children`:case`dangerouslySetInnerHTML`:throw Error(i(137,t));default:$(e,t,u,r,n,null)}return;default:if(fi(t)){for(d in n)n.hasOwnProperty(d)&&(r=n[d])!==void 0&&c6(e,t,d,r,n,void 0);return}}for(c in n)n.hasOwnProperty(c)&&(r=n[c])!=null&&$(e,t,c,r,n,null)}var u6={};function d6(e,t,n,r){switch(t){case`div`:case`span`:case`svg`:case`path`:case`a`:case`g`:case`p`:case`li`:break;case`input`:var a=null,o=null,s=null,c=null,l=null,u=null,d=null;for(m in n){var f=n[m];if(n.hasOwnProperty(m)&&f!=null)switch(m){case`checked`:case`value`:break;case`defaultValue`:l=f;default:r.hasOwnProperty(m)||$(e,t,m,null,r,f)}}for(var p in r){var m=r[p];if(f=n[p],r.hasOwnProperty(p)&&(m!=null||f!=null))switch(p){case`type`:m!==f&&(F=!0),o=m;break;case`name`:m!==f&&(F=!0),a=m;break;case`checked`:m!==f&&(F=!0),u=m;break;case`defaultChecked`:m!==f&&(F=!0),d=m;break;case`value`:m!==f&&(F=!0),s=m;break;case`defaultValue`:m!==f&&(F=!0),c=m;break;case`children`:case`dangerouslySetInnerHTML`:if(m!=null)throw Error(i(137,t));break;default:m!==f&&$(e,t,p,m,r,f)}}ni(e,s,c,l,u,d,o,a);return;case`select`:for(o in m=s=c=p=null,n)if(l=n[o],n.hasOwnProperty(o)&&l!=null)switch(o){case`value`:break;case`multiple`:m=l;default:r.hasOwnProperty(o)||$(e,t,o,null,r,l)}for(a in r)if(o=r[a],l=n[a],r.hasOwnProperty(a)&&(o!=null||l!=null))switch(a){case`value`:o!==l&&(F=!0),p=o;break;case`defaultValue`:o!==l&&(F=!0),c=o;break;case`multiple`:o!==l&&(F=!0),s=o;default:o!==l&&$(e,t,a,o,r,l)}t=c,n=s,r=m,p==null?!!r!=!!n&&(t==null?ai(e,!!n,n?[]:``,!1):ai(e,!!n,t,!0)):ai(e,!!n,p,!1);return;case`textarea`:for(c in m=p=null,n)if(a=n[c],n.hasOwnProperty(c)&&a!=null&&!r.hasOwnProperty(c))switch(c){case`value`:case`children`:break;default:$(e,t,c,null,r,a)}for(s in r)if(a=r[s],o=n[s],r.hasOwnProperty(s)&&(a!=null||o!=null))switch(s){case`value`:a!==o&&(F=!0),p=a;break;case`defaultValue`:a!==o&&(F=!0),m=a;break;case`children`:break;case`dangerouslySetInnerHTML`:if(a!=null)throw Error(i(91));break;default:a!==o&&$(e,t,s,a,r,o)}oi(e,p,m);return;case`option`:for(var h in n)p=n[h],n.hasOwnProperty(h)&&p!=null&&!r.hasOwnProperty(h)&&(h===`selected`?e.selected=!1:$(e,t,h,null,r,p));for(l in r)p=r[l],m=n[l],r.hasOwnProperty(l)&&p!==m&&(p!=null||m!=null)&&(l===`selected`?(p!==m&&(F=!0),e.selected=p&&typeof p!=`function`&&typeof p!=`symbol`):$(e,t,l,p,r,m));return;case`img`:case`link`:case`area`:case`base`:case`br`:case`col`:case`embed`:case`hr`:case`keygen`:case`meta`:case`param`:case`source`:case`track`:case`wbr`:case`menuitem`:for(var g in n)p=n[g],n.hasOwnProperty(g)&&p!=null&&!r.hasOwnProperty(g)&&$(e,t,g,null,r,p);for(u in r)if(p=r[u],m=n[u],r.hasOwnProperty(u)&&p!==m&&(p!=null||m!=null))switch(u){case`children`:case`dangerouslySetInnerHTML`:if(p!=null)throw Error(i(137,t));break;default:$(e,t,u,p,r,m)}return;default:if(fi(t)){for(var _ in n)p=n[_],n.hasOwnProperty(_)&&p!==void 0&&!r.hasOwnProperty(_)&&c6(e,t,_,void 0,r,p);for(d in r)p=r[d],m=n[d],!r.hasOwnProperty(d)||p===m||p===void 0&&m===void 0||c6(e,t,d,p,r,m);return}}for(var v in n)p=n[v],n.hasOwnProperty(v)&&p!=null&&!r.hasOwnProperty(v)&&$(e,t,v,null,r,p);for(f in r)p=r[f],m=n[f],!r.hasOwnProperty(f)||p===m||p==null&&m==null||$(e,t,f,p,r,m)}function f6(e){switch(e){case`css`:case`script`:case`font`:case`img`:case`image`:case`input`:case`link`:return!0;default:return!1}}var p6=null,m6=null;function h6(e){return e.nodeType===9?e:e.ownerDocument}function g6(e){switch(e){case`http://www.w3.org/2000/svg`:return 1;case`http://www.w3.org/1998/Math/MathML`:return 2;default:return 0}}function _6(e,t){if(e===0)switch(t){case`svg`:return 1;case`math`:return 2;default:return 0}return e===1&&t===`foreignObject`?0:e}function v6(e,t,n,r){return n=h6(n).createElement(e),n[Cn]=r,n[wn]=t,l6(n,e,t),ur(n),n}function y6(e,t){return e===`textarea`||e===`noscript`||typeof t.children==`string`||typeof t.children==`number`||typeof t.children==`bigint`||typeof t.dangerouslySetInnerHTML==`object`&&t.dangerouslySetInnerHTML!==null&&t.dangerouslySetInnerHTML.__html!=null}var b6=null,x6=typeof setTimeout==`function`?setTimeout:void 0,S6=typeof clearTimeout==`function`?clearTimeout:void 0,C6=typeof Promise==`function`?Promise:void 0,w6=typeof requestAnimationFrame==`function`?requestAnimationFrame:x6,T6=typeof queueMicrotask==`function`?queueMicrotask:C6===void 0?x6:function(e){return C6.resolve(null).then(e).catch(E6)};function E6(e){setTimeout(function(){throw e})}function eb(e){return e===`head`}function tb(e,t){var n=t,r=0;do{var i=n.nextSibling;if(e.removeChild(n),i&&i.nodeType===8){if((n=i.data)===`/$`||n===`/&`){if(r===0){e.removeChild(i),t7(t);return}r--}else if(n===`$`||n===`$?`||n===`$~`||n===`$!`||n===`&`)r++;else if(n===`html`)_8(e.ownerDocument.documentElement);else if(n===`head`){n=e.ownerDocument.head,_8(n);for(var a=n.firstChild;a;){var o=a.nextSibling,s=a.nodeName;a[rr]||s===`SCRIPT`||s===`STYLE`||s===`LINK`&&a.rel.toLowerCase()===`stylesheet`||n.removeChild(a),a=o}}else n===`body`&&_8(e.ownerDocument.body)}n=i}while(n);t7(t)}function nb(e,t){var n=e;e=0;do{var r=n.nextSibling;if(n.nodeType===1?t?(n._stashedDisplay=n.style.display,n.style.display=`none`):(n.style.display=n._stashedDisplay||``,n.getAttribute(`style`)===``&&n.removeAttribute(`style`)):n.nodeType===3&&(t?(n._stashedText=n.nodeValue,n.nodeValue=``):n.nodeValue=n._stashedText||``),r&&r.nodeType===8){if((n=r.data)===`/$`){if(e===0)break;e--}else n!==`$`&&n!==`$?`&&n!==`$~`&&n!==`$!`||e++}n=r}while(n)}function rb(e,t,n){if(t=CSS.escape(t)===t?t:`r-`+btoa(t).replace(/=/g,``),e.style.viewTransitionName=t,n!=null&&(e.style.viewTransitionClass=n),(n=getComputedStyle(e)).display===`inline`){if((t=e.getClientRects()).length===1)var r=1;else for(var i=r=0;i<t.length;i++){var a=t[i];0<a.width&&0<a.height&&r++}r===1&&(e=e.style,e.display=t.length===1?`inline-block`:`block`,e.marginTop=`-`+n.paddingTop,e.marginBottom=`-`+n.paddingBottom)}}function ib(e,t){e=e.style,t=t.style;var n=t==null?null:t.hasOwnProperty(`viewTransitionName`)?t.viewTransitionName:t.hasOwnProperty(`view-transition-name`)?t[`view-transition-name`]:null;e.viewTransitionName=n==null||typeof n==`boolean`?``:(``+n).trim(),n=t==null?null:t.hasOwnProperty(`viewTransitionClass`)?t.viewTransitionClass:t.hasOwnProperty(`view-transition-class`)?t[`view-transition-class`]:null,e.viewTransitionClass=n==null||typeof n==`boolean`?``:(``+n).trim(),e.display===`inline-block`&&(t==null?e.display=e.margin=``:(n=t.display,e.display=n==null||typeof n==`boolean`?``:n,(n=t.margin)==null?(n=t.hasOwnProperty(`marginTop`)?t.marginTop:t[`margin-top`],e.marginTop=n==null||typeof n==`boolean`?``:n,t=t.hasOwnProperty(`marginBottom`)?t.marginBottom:t[`margin-bottom`],e.marginBottom=t==null||typeof t==`boolean`?``:t):e.margin=n))}function ab(e,t,n){return n=n.ownerDocument.defaultView,{rect:e,abs:t.position===`absolute`||t.position===`fixed`,clip:t.clipPath!==`none`||t.overflow!==`visible`||t.filter!==`none`||t.mask!==`none`||t.mask!==`none`||t.borderRadius!==`0px`,view:0<=e.bottom&&0<=e.right&&e.top<=n.innerHeight&&e.left<=n.innerWidth}}function ob(e){return ab(e.getBoundingClientRect(),getComputedStyle(e),e)}function sb(e){var t=e.getBoundingClientRect();t=new DOMRect(t.x+2e4,t.y+2e4,t.width,t.height);var n=getComputedStyle(e);return ab(t,n,e)}function cb(e){return e.documentElement.clientHeight}function lb(e){this.addEventListener(`load`,e),this.addEventListener(`error`,e)}function ub(e,t){this._scope=document.documentElement,this._selector=`::view-transition-`+e+`(`+t+`)`}function db(e){return{name:e,group:new ub(`group`,e),imagePair:new ub(`image-pair`,e),old:new ub(`old`,e),new:new ub(`new`,e)}}function fb(e){this._fragmentFiber=e,this._observers=this._eventListeners=null}function pb(e,t,n,r){return v(e).addEventListener(t,n,r),!1}function mb(e,t,n,r){return v(e).removeEventListener(t,n,r),!1}function hb(e){return e!=null&&typeof e!=`boolean`&&(!0===e.once||e.signal instanceof AbortSignal)?{capture:e.capture,passive:e.passive}:e}function gb(e){return e==null?`c=0`:typeof e==`boolean`?`c=`+(e?`1`:`0`):`c=`+(e.capture?`1`:`0`)}function _b(e,t,n,r){if(e.length===0)return-1;r=gb(r);for(var i=0;i<e.length;i++){var a=e[i];if(a.type===t&&a.listener===n&&gb(a.optionsOrUseCapture)===r)return i}return-1}function vb(e,t){return e.tag!==6&&(e=v(e),function(e,t){function n(){r=!0}if(e.ownerDocument.activeElement===e)return!0;var r=!1;try{e.ownerDocument.addEventListener(`focus`,n,!0),(e.focus||HTMLElement.prototype.focus).call(e,t)}finally{e.ownerDocument.removeEventListener(`focus`,n,!0)}return r}(e,t))}function yb(e,t){return t.push(e),!1}function bb(e,t){return e.tag===6?!1:(e=v(e))===t||e.contains(t)?(t.blur(),!0):!1}function xb(e,t){return e.tag===6||(e=v(e),t.observe(e)),!1}ub.prototype.animate=function(e,t){return t=typeof t==`number`?{duration:t}:T({},t),t.pseudoElement=this._selector,this._scope.animate(e,t)},ub.prototype.getAnimations=function(){for(var e=this._scope,t=this._selector,n=e.getAnimations({subtree:!0}),r=[],i=0;i<n.length;i++){var a=n[i].effect;a!==null&&a.target===e&&a.pseudoElement===t&&r.push(n[i])}return r},ub.prototype.getComputedStyle=function(){return getComputedStyle(this._scope,this._selector)},fb.prototype.addEventListener=function(e,t,n){var r=null,i=null;if(!(n!=null&&typeof n!=`boolean`&&(r=n.signal||null)!==null&&r.aborted)){this._eventListeners===null&&(this._eventListeners=[]);var a=this._eventListeners;if(_b(a,e,t,n)===-1){var o=this,s=t;n!=null&&typeof n!=`boolean`&&!0===n.once&&(s=function(r){o.removeEventListener(e,t,n),typeof t==`function`?t.call(this,r):t.handleEvent(r)}),r!==null&&(i=o.removeEventListener.bind(o,e,t,n),r.addEventListener(`abort`,i,{once:!0}),i=r.removeEventListener.bind(r,`abort`,i)),r=hb(n),a.push({type:e,listener:t,optionsOrUseCapture:n,attachedListener:s,cleanup:i}),u(this._fragmentFiber.child,!1,pb,e,s,r)}this._eventListeners=a}},fb.prototype.removeEventListener=function(e,t,n){var r=this._eventListeners;if(r!==null&&(t=_b(r,e,t,n))!==-1){var i=r[t];n=i.attachedListener;var a=i.cleanup;i=hb(i.optionsOrUseCapture),u(this._fragmentFiber.child,!1,mb,e,n,i),r.splice(t,1),a!==null&&a()}},fb.prototype.dispatchEvent=function(e){var t=d(this._fragmentFiber);if(t===null)return!0;t=v(t);var n=this._eventListeners;if(n!==null&&0<n.length||!e.bubbles){var r=t.nodeType===9?t.createComment(``):document.createTextNode(``);if(n)for(var i=0;i<n.length;i++){var a=n[i];r.addEventListener(a.type,a.attachedListener,hb(a.optionsOrUseCapture))}if(t.appendChild(r),e=r.dispatchEvent(e),n)for(i=0;i<n.length;i++)a=n[i],r.removeEventListener(a.type,a.attachedListener,hb(a.optionsOrUseCapture));return t.removeChild(r),e}return t.dispatchEvent(e)},fb.prototype.focus=function(e){u(this._fragmentFiber.child,!0,vb,e,void 0,void 0)},fb.prototype.focusLast=function(e){var t=[];u(this._fragmentFiber.child,!0,yb,t,void 0,void 0);for(var n=t.length-1;0<=n&&!vb(t[n],e);n--);},fb.prototype.blur=function(){var e=d(this._fragmentFiber);e!==null&&(e=v(e),(e=h6(e).activeElement)!==null&&u(this._fragmentFiber.child,!1,bb,e,void 0,void 0))},fb.prototype.observeUsing=function(e){this._observers===null&&(this._observers=new Set),this._observers.add(e),u(this._fragmentFiber.child,!1,xb,e,void 0,void 0)},fb.prototype.unobserveUsing=function(e){var t=this._observers;if(t!==null&&t.has(e)){t.delete(e),u(this._fragmentFiber.child,!1,Sb,e,void 0,void 0);for(var n=t=0;n<Cb.length;n++){var r=Cb[n];r.fragmentInstance===this&&r.observer===e?e.unobserve(r.instance):Cb[t++]=r}Cb.length=t}};function Sb(e,t){return e.tag===6||(e=v(e),t.unobserve(e)),!1}var Cb=[],wb=!1;function Tb(e,t){if(e.tag===6){e=e.stateNode;var n=e.ownerDocument.createRange();n.selectNodeContents(e),t.push.apply(t,n.getClientRects())}else e=v(e),t.push.apply(t,e.getClientRects());return!1}function Eb(e,t){var n=e.ownerDocument.createRange();n.selectNodeContents(e),e=n.getBoundingClientRect(),window.scrollTo(window.scrollX+e.left,t?window.scrollY+e.top:window.scrollY+e.bottom-window.innerHeight)}fb.prototype.getClientRects=function(){var e=[];return u(this._fragmentFiber.child,!1,Tb,e,void 0,void 0),e},fb.prototype.getRootNode=function(e){var t=d(this._fragmentFiber);return t===null?this:v(t).getRootNode(e)},fb.prototype.compareDocumentPosition=function(e){var t=d(this._fragmentFiber);if(t===null)return Node.DOCUMENT_POSITION_DISCONNECTED;var n=[];u(this._fragmentFiber.child,!1,yb,n,void 0,void 0);var r=v(t);if(n.length===0){if(n=r,f(this._fragmentFiber)){e:{for(t=this._fragmentFiber.return;t!==null;){if(t.tag===4){t=t.stateNode.containerInfo;break e}if(t.tag===3||t.tag===5||t.tag===27)break;t=t.return}t=null}t!=null&&(n=t)}t=this._fragmentFiber;var i=r=n.compareDocumentPosition(e);return n===e?i=Node.DOCUMENT_POSITION_CONTAINS:r&Node.DOCUMENT_POSITION_CONTAINED_BY&&((n=m(t)[1])===null?i=Node.DOCUMENT_POSITION_PRECEDING:(e=v(n).compareDocumentPosition(e),i=e===0||e&Node.DOCUMENT_POSITION_FOLLOWING?Node.DOCUMENT_POSITION_FOLLOWING:Node.DOCUMENT_POSITION_PRECEDING)),i|=Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC}t=v(n[0]),i=v(n[n.length-1]);var a=f(this._fragmentFiber)?t.parentElement:r;if(a==null)return Node.DOCUMENT_POSITION_DISCONNECTED;r=a.compareDocumentPosition(t)&Node.DOCUMENT_POSITION_CONTAINED_BY,a=a.compareDocumentPosition(i)&Node.DOCUMENT_POSITION_CONTAINED_BY;var o=t.compareDocumentPosition(e),s=i.compareDocumentPosition(e),c=o&Node.DOCUMENT_POSITION_CONTAINED_BY||s&Node.DOCUMENT_POSITION_CONTAINED_BY;return s=r&&a&&o&Node.DOCUMENT_POSITION_FOLLOWING&&s&Node.DOCUMENT_POSITION_PRECEDING,(t=r&&t===e||a&&i===e||c||s?Node.DOCUMENT_POSITION_CONTAINED_BY:!r&&t===e||!a&&i===e?Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC:o)&Node.DOCUMENT_POSITION_DISCONNECTED||t&Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC||function(e,t,n,r,i){var a=or(i);if(e&Node.DOCUMENT_POSITION_CONTAINED_BY){if(n=!!a)e:{for(;a!==null;){if(a.tag===7&&(a===t||a.alternate===t)){n=!0;break e}a=a.return}n=!1}return n}if(e&Node.DOCUMENT_POSITION_CONTAINS){if(a===null)return a=i.ownerDocument,i===a||i===a.documentElement||i===a.body;e:{for(a=t,t=d(t);a!==null;){if(!(a.tag!==5&&a.tag!==3&&a.tag!==27||a!==t&&a.alternate!==t)){a=!0;break e}a=a.return}a=!1}return a}return e&Node.DOCUMENT_POSITION_PRECEDING?((t=!!a)&&!(t=a===n)&&((t=w(n,a,C))===null?t=!1:(u(t,!0,x,a,n),a=y,y=null,t=a!==null)),t):e&Node.DOCUMENT_POSITION_FOLLOWING?((t=!!a)&&!(t=a===r)&&((t=w(r,a,C))===null?t=!1:(u(t,!0,S,a,r),a=y,b=y=null,t=a!==null)),t):!1}(t,this._fragmentFiber,n[0],n[n.length-1],e)?t:Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC},fb.prototype.scrollIntoView=function(e){if(typeof e==`object`)throw Error(i(566));var t=[];u(this._fragmentFiber.child,!1,yb,t,void 0,void 0);var n=!1!==e;if(t.length===0){var r=m(this._fragmentFiber);if((r=n?r[1]||r[0]||d(this._fragmentFiber):r[0]||r[1])===null)return;if(r.tag===6){e=v(r),Eb(e,n);return}if((r=v(r)).nodeType!==9){if(r.nodeType===11){(n=`host`in r?r.host:null)!==null&&n.scrollIntoView(e);return}r.scrollIntoView(e)}}for(r=n?t.length-1:0;r!==(n?-1:t.length);){var a=t[r];a.tag===6?(a=v(a),Eb(a,n)):v(a).scrollIntoView(e),r+=n?-1:1}};function e8(e,t){return e=v(e),t8(e,t),!1}function t8(e,t){e.reactFragments??=new Set,e.reactFragments.add(t)}function n8(e,t){var n=t._eventListeners;if(n!==null)for(var r=0;r<n.length;r++){var i=n[r];e.addEventListener(i.type,i.attachedListener,hb(i.optionsOrUseCapture))}e.nodeType!==3&&((n=t._observers)!==null&&n.forEach(function(n){for(var r=0,i=0;i<Cb.length;i++){var a=Cb[i];(a.fragmentInstance!==t||a.observer!==n||a.instance!==e)&&(Cb[r++]=a)}Cb.length=r,n.observe(e)}),t8(e,t))}function r8(e,t){var n=t._eventListeners;if(n!==null)for(var r=0;r<n.length;r++){var i=n[r];e.removeEventListener(i.type,i.attachedListener,hb(i.optionsOrUseCapture))}e.nodeType!==3&&((n=t._observers)!==null&&n.forEach(function(n){typeof n.rootMargin==`string`?function(e,t,n){Cb.push({fragmentInstance:e,observer:t,instance:n}),wb||(wb=!0,function(e){w6(function(){w6(function(t){return e(t)})})}(function(){wb=!1;var e=Cb;Cb=[];for(var t=0;t<e.length;t++){var n=e[t];n.observer.unobserve(n.instance)}}))}(t,n,e):n.unobserve(e)}),e.reactFragments!=null&&e.reactFragments.delete(t))}function i8(e){var t=e.firstChild;for(t&&t.nodeType===10&&(t=t.nextSibling);t;){var n=t;switch(t=t.nextSibling,n.nodeName){case`HTML`:case`HEAD`:case`BODY`:i8(n),ar(n);continue;case`SCRIPT`:case`STYLE`:continue;case`LINK`:if(n.rel.toLowerCase()===`stylesheet`)continue}e.removeChild(n)}}function a8(e,t,n,r){for(;e.nodeType===1;){var i=n;if(e.nodeName.toLowerCase()!==t.toLowerCase()){if(!r&&(e.nodeName!==`INPUT`||e.type!==`hidden`))break}else if(!r){if(t===`input`&&e.type===`hidden`){var a=i.name==null?null:``+i.name;if(i.type===`hidden`&&e.getAttribute(`name`)===a)return e}else return e}else if(!e[rr])switch(t){case`meta`:if(!e.hasAttribute(`itemprop`))break;return e;case`link`:if((a=e.getAttribute(`rel`))===`stylesheet`&&e.hasAttribute(`data-precedence`)||a!==i.rel||e.getAttribute(`href`)!==(i.href==null||i.href===``?null:i.href)||e.getAttribute(`crossorigin`)!==(i.crossOrigin==null?null:i.crossOrigin)||e.getAttribute(`title`)!==(i.title==null?null:i.title))break;return e;case`style`:if(e.hasAttribute(`data-precedence`))break;return e;case`script`:if(((a=e.getAttribute(`src`))!==(i.src==null?null:i.src)||e.getAttribute(`type`)!==(i.type==null?null:i.type)||e.getAttribute(`crossorigin`)!==(i.crossOrigin==null?null:i.crossOrigin))&&a&&e.hasAttribute(`async`)&&!e.hasAttribute(`itemprop`))break;return e;default:return e}if((e=d8(e.nextSibling))===null)break}return null}function o8(e,t,n){if(t===``)return null;for(;e.nodeType!==3;)if((e.nodeType!==1||e.nodeName!==`INPUT`||e.type!==`hidden`)&&!n||(e=d8(e.nextSibling))===null)return null;return e}function s8(e,t){for(;e.nodeType!==8;)if((e.nodeType!==1||e.nodeName!==`INPUT`||e.type!==`hidden`)&&!t||(e=d8(e.nextSibling))===null)return null;return e}function c8(e){return e.data===`$?`||e.data===`$~`}function l8(e){return e.data===`$!`||e.data===`$?`&&e.ownerDocument.readyState!==`loading`}function u8(e,t){var n=e.ownerDocument;if(e.data===`$~`)e._reactRetry=t;else if(e.data!==`$?`||n.readyState!==`loading`)t();else{var r=function(){t(),n.removeEventListener(`DOMContentLoaded`,r)};n.addEventListener(`DOMContentLoaded`,r),e._reactRetry=r}}function d8(e){for(;e!=null;e=e.nextSibling){var t=e.nodeType;if(t===1||t===3)break;if(t===8){if((t=e.data)===`$`||t===`$!`||t===`$?`||t===`$~`||t===`&`||t===`F!`||t===`F`)break;if(t===`/$`||t===`/&`)return null}}return e}var f8=null;function p8(e){e=e.nextSibling;for(var t=0;e;){if(e.nodeType===8){var n=e.data;if(n===`/$`||n===`/&`){if(t===0)return d8(e.nextSibling);t--}else n!==`$`&&n!==`$!`&&n!==`$?`&&n!==`$~`&&n!==`&`||t++}e=e.nextSibling}return null}function m8(e){e=e.previousSibling;for(var t=0;e;){if(e.nodeType===8){var n=e.data;if(n===`$`||n===`$!`||n===`$?`||n===`$~`||n===`&`){if(t===0)return e;t--}else n!==`/$`&&n!==`/&`||t++}e=e.previousSibling}return null}function h8(e,t,n){switch(t=h6(n),e){case`html`:if(!(e=t.documentElement))throw Error(i(452));return e;case`head`:if(!(e=t.head))throw Error(i(453));return e;case`body`:if(!(e=t.body))throw Error(i(454));return e;default:throw Error(i(451))}}function g8(e,t,n){for(var r in n){var i=n[r];n.hasOwnProperty(r)&&i!=null&&$(e,t,r,null,u6,i)}n.dangerouslySetInnerHTML!=null&&(e.textContent=``),e.onclick===gi&&(e.onclick=null),ar(e)}function _8(e){for(var t=e.attributes;t.length;)e.removeAttributeNode(t[0]);ar(e)}var v8=new Map,y8=new Set;function b8(e){if(typeof e.getRootNode==`function`){var t=e.getRootNode();if(t.nodeType===9||t.nodeType===11)return t}return e.nodeType===9?e:e.ownerDocument}var x8=N.d;N.d={f:function(){var e=x8.f(),t=T2();return e||t},r:function(e){var t=sr(e);t!==null&&t.tag===5&&t.type===`form`?vh(t):x8.r(e)},D:function(e){x8.D(e),C8(`dns-prefetch`,e,null)},C:function(e,t){x8.C(e,t),C8(`preconnect`,e,t)},L:function(e,t,n){x8.L(e,t,n);var r=S8;if(r&&e&&t){var i=`link[rel="preload"][as="`+ti(t)+`"]`;t===`image`&&n&&n.imageSrcSet?(i+=`[imagesrcset="`+ti(n.imageSrcSet)+`"]`,typeof n.imageSizes==`string`&&(i+=`[imagesizes="`+ti(n.imageSizes)+`"]`)):i+=`[href="`+ti(e)+`"]`;var a=i;switch(t){case`style`:a=T8(e);break;case`script`:a=nx(e)}if(!(v8.has(a)||(e=T({rel:`preload`,href:t===`image`&&n&&n.imageSrcSet?void 0:e,as:t},n),v8.set(a,e),r.querySelector(i)!==null||t===`style`&&r.querySelector(E8(a))||t===`script`&&r.querySelector(rx(a))))){var o=r.createElement(`link`);l6(o,`link`,e),t===`style`&&(o[ir]=!0,o.onload=o.onerror=function(){dr(o)}),ur(o),r.head.appendChild(o)}}},m:function(e,t){x8.m(e,t);var n=S8;if(n&&e){var r=t&&typeof t.as==`string`?t.as:`script`,i=`link[rel="modulepreload"][as="`+ti(r)+`"][href="`+ti(e)+`"]`,a=i;switch(r){case`audioworklet`:case`paintworklet`:case`serviceworker`:case`sharedworker`:case`worker`:case`script`:a=nx(e)}if(!v8.has(a)&&(e=T({rel:`modulepreload`,href:e},t),v8.set(a,e),n.querySelector(i)===null)){switch(r){case`audioworklet`:case`paintworklet`:case`serviceworker`:case`sharedworker`:case`worker`:case`script`:if(n.querySelector(rx(a)))return}r=n.createElement(`link`),l6(r,`link`,e),ur(r),n.head.appendChild(r)}}},X:function(e,t){x8.X(e,t);var n=S8;if(n&&e){var r=lr(n).hoistableScripts,i=nx(e),a=r.get(i);a||((a=n.querySelector(rx(i)))||(e=T({src:e,async:!0},t),(t=v8.get(i))&&sx(e,t),a=n.createElement(`script`),ur(a),l6(a,`link`,e),n.head.appendChild(a)),a={type:`script`,instance:a,count:1,state:null},r.set(i,a))}},S:function(e,t,n){x8.S(e,t,n);var r=S8;if(r&&e){var i=lr(r).hoistableStyles,a=T8(e);t||=`default`;var o=i.get(a);if(!o){var s={loading:0,preload:null};if(o=r.querySelector(E8(a)))s.loading=5;else{e=T({rel:`stylesheet`,href:e,"data-precedence":t},n),(n=v8.get(a))&&ox(e,n);var c=o=r.createElement(`link`);ur(c),l6(c,`link`,e),c._p=new Promise(function(e,t){c.onload=e,c.onerror=t}),c.addEventListener(`load`,function(){s.loading|=1}),c.addEventListener(`error`,function(){s.loading|=2}),s.loading|=4,ax(o,t,r)}o={type:`stylesheet`,instance:o,count:1,state:s},i.set(a,o)}}},M:function(e,t){x8.M(e,t);var n=S8;if(n&&e){var r=lr(n).hoistableScripts,i=nx(e),a=r.get(i);a||((a=n.querySelector(rx(i)))||(e=T({src:e,async:!0,type:`module`},t),(t=v8.get(i))&&sx(e,t),a=n.createElement(`script`),ur(a),l6(a,`link`,e),n.head.appendChild(a)),a={type:`script`,instance:a,count:1,state:null},r.set(i,a))}}};var S8=typeof document>`u`?null:document;function C8(e,t,n){var r=S8;if(r&&typeof t==`string`&&t){var i=ti(t);i=`link[rel="`+e+`"][href="`+i+`"]`,typeof n==`string`&&(i+=`[crossorigin="`+n+`"]`),y8.has(i)||(y8.add(i),e={rel:e,crossOrigin:n,href:t},r.querySelector(i)===null&&(t=r.createElement(`link`),l6(t,`link`,e),ur(t),r.head.appendChild(t)))}}function w8(e,t,n,r){var a=(a=we.current)?b8(a):null;if(!a)throw Error(i(446));switch(e){case`meta`:case`title`:return null;case`style`:return typeof n.precedence==`string`&&typeof n.href==`string`?(n=T8(n.href),t=lr(a).hoistableStyles,(r=t.get(n))||(r={type:`style`,instance:null,count:0,state:null},t.set(n,r)),r):{type:`void`,instance:null,count:0,state:null};case`link`:if(n.rel===`stylesheet`&&typeof n.href==`string`&&typeof n.precedence==`string`){e=T8(n.href);var o=lr(a).hoistableStyles,s=o.get(e);if(s||(a=a.ownerDocument||a,s={type:`stylesheet`,instance:null,count:0,state:{loading:0,preload:null}},o.set(e,s),(o=a.querySelector(E8(e)))?o._p||(s.instance=o,s.state.loading=5):((o=v8.get(e))||(o={rel:`preload`,as:`style`,href:n.href,crossOrigin:n.crossOrigin,integrity:n.integrity,media:n.media,hrefLang:n.hrefLang,referrerPolicy:n.referrerPolicy},v8.set(e,o)),tx(a,e,o,s.state))),t&&r===null)throw Error(i(528,``));return s}if(t&&r!==null)throw Error(i(529,``));return null;case`script`:return t=n.async,typeof(n=n.src)==`string`&&t&&typeof t!=`function`&&typeof t!=`symbol`?(n=nx(n),t=lr(a).hoistableScripts,(r=t.get(n))||(r={type:`script`,instance:null,count:0,state:null},t.set(n,r)),r):{type:`void`,instance:null,count:0,state:null};default:throw Error(i(444,e))}}function T8(e){return`href="`+ti(e)+`"`}function E8(e){return`link[rel="stylesheet"][`+e+`]`}function ex(e){return T({},e,{"data-precedence":e.precedence,precedence:null})}function tx(e,t,n,r){if(t=e.querySelector(`link[rel="preload"][as="style"][`+t+`]`)){if(!0!==t[ir]){r.loading=1;return}}else t=e.createElement(`link`),t[ir]=!0,t.onload=t.onerror=dr.bind(null,t),l6(t,`link`,n),ur(t),e.head.appendChild(t);r.preload=t,t.addEventListener(`load`,function(){return r.loading|=1}),t.addEventListener(`error`,function(){return r.loading|=2})}function nx(e){return`[src="`+ti(e)+`"]`}function rx(e){return`script[async]`+e}function ix(e,t,n){if(t.count++,t.instance===null)switch(t.type){case`style`:var r=e.querySelector(`style[data-href~="`+ti(n.href)+`"]`);if(r)return t.instance=r,ur(r),r;var a=T({},n,{"data-href":n.href,"data-precedence":n.precedence,href:null,precedence:null});return r=(e.ownerDocument||e).createElement(`style`),ur(r),l6(r,`style`,a),ax(r,n.precedence,e),t.instance=r;case`stylesheet`:a=T8(n.href);var o=e.querySelector(E8(a));if(o)return t.state.loading|=4,t.instance=o,ur(o),o;r=ex(n),(a=v8.get(a))&&ox(r,a),o=(e.ownerDocument||e).createElement(`link`),ur(o);var s=o;return s._p=new Promise(function(e,t){s.onload=e,s.onerror=t}),l6(o,`link`,r),t.state.loading|=4,ax(o,n.precedence,e),t.instance=o;case`script`:return o=nx(n.src),(a=e.querySelector(rx(o)))?(t.instance=a,ur(a),a):(r=n,(a=v8.get(o))&&(r=T({},n),sx(r,a)),e=e.ownerDocument||e,a=e.createElement(`script`),ur(a),l6(a,`link`,r),e.head.appendChild(a),t.instance=a);case`void`:return null;default:throw Error(i(443,t.type))}else t.type===`stylesheet`&&!(t.state.loading&4)&&(r=t.instance,t.state.loading|=4,ax(r,n.precedence,e));return t.instance}function ax(e,t,n){for(var r=n.querySelectorAll(`link[rel="stylesheet"][data-precedence],style[data-precedence]`),i=r.length?r[r.length-1]:null,a=i,o=0;o<r.length;o++){var s=r[o];if(s.dataset.precedence===t)a=s;else if(a!==i)break}a?a.parentNode.insertBefore(e,a.nextSibling):(t=n.nodeType===9?n.head:n).insertBefore(e,t.firstChild)}function ox(e,t){e.crossOrigin??=t.crossOrigin,e.referrerPolicy??=t.referrerPolicy,e.title??=t.title}function sx(e,t){e.crossOrigin??=t.crossOrigin,e.referrerPolicy??=t.referrerPolicy,e.integrity??=t.integrity}var cx=null;function lx(e,t,n){if(cx===null){var r=new Map,i=cx=new Map;i.set(n,r)}else i=cx,(r=i.get(n))||(r=new Map,i.set(n,r));if(r.has(e))return r;for(r.set(e,null),n=n.getElementsByTagName(e),i=0;i<n.length;i++){var a=n[i];if(!(a[rr]||a[Cn]||e===`link`&&a.getAttribute(`rel`)===`stylesheet`)&&a.namespaceURI!==`http://www.w3.org/2000/svg`){var o=a.getAttribute(t)||``;o=e+o;var s=r.get(o);s?s.push(a):r.set(o,[a])}}return r}function ux(e,t,n){(e=e.ownerDocument||e).head.insertBefore(n,t===`title`?e.querySelector(`head > title`):null)}function dx(e,t){return e===`img`&&t.src!=null&&t.src!==``&&t.onLoad==null&&t.loading!==`lazy`}function fx(e){return!(e.type===`stylesheet`&&!(e.state.loading&3))}function px(e){return(e.width||100)*(e.height||100)*(typeof devicePixelRatio==`number`?devicePixelRatio:1)*.25}function mx(e,t){typeof t.decode==`function`&&(e.imgCount++,t.complete||(e.imgBytes+=px(t),e.suspenseyImages.push(t)),e=yx.bind(e),t.decode().then(e,e))}function hx(e,t,n,r){if(n.type===`stylesheet`&&(typeof r.media!=`string`||!1!==matchMedia(r.media).matches)&&!(n.state.loading&4)){if(n.instance===null){var i=T8(r.href),a=t.querySelector(E8(i));if(a){typeof(t=a._p)==`object`&&t&&typeof t.then==`function`&&(e.count++,e=vx.bind(e),t.then(e,e)),n.state.loading|=4,n.instance=a,ur(a);return}a=t.ownerDocument||t,r=ex(r),(i=v8.get(i))&&ox(r,i),a=a.createElement(`link`),ur(a);var o=a;o._p=new Promise(function(e,t){o.onload=e,o.onerror=t}),l6(a,`link`,r),n.instance=a}e.stylesheets===null&&(e.stylesheets=new Map),e.stylesheets.set(n,t),(t=n.state.preload)&&!(n.state.loading&3)&&(e.count++,n=vx.bind(e),t.addEventListener(`load`,n),t.addEventListener(`error`,n))}}var gx=0;function _x(e){if(e.count===0&&(e.imgCount===0||!e.waitingForImages)){if(e.stylesheets)xx(e,e.stylesheets);else if(e.unsuspend){var t=e.unsuspend;e.unsuspend=null,t()}}}function vx(){this.count--,_x(this)}function yx(){this.imgCount--,_x(this)}var bx=null;function xx(e,t){e.stylesheets=null,e.unsuspend!==null&&(e.count++,bx=new Map,t.forEach(Sx,e),bx=null,vx.call(e))}function Sx(e,t){if(!(t.state.loading&4)){var n=bx.get(e);if(n)var r=n.get(null);else{n=new Map,bx.set(e,n);for(var i=e.querySelectorAll(`link[data-precedence],style[data-precedence]`),a=0;a<i.length;a++){var o=i[a];(o.nodeName===`LINK`||o.getAttribute(`media`)!==`not all`)&&(n.set(o.dataset.precedence,o),r=o)}r&&n.set(null,r)}i=t.instance,o=i.getAttribute(`data-precedence`),(a=n.get(o)||r)===r&&n.set(null,i),n.set(o,i),this.count++,r=vx.bind(this),i.addEventListener(`load`,r),i.addEventListener(`error`,r),a?a.parentNode.insertBefore(i,a.nextSibling):(e=e.nodeType===9?e.head:e).insertBefore(i,e.firstChild),t.state.loading|=4}}var Cx={$$typeof:j,Provider:null,Consumer:null,_currentValue:_e,_currentValue2:_e,_threadCount:0};function wx(e,t,n,r,i,a,o,s,c){this.tag=1,this.containerInfo=e,this.pingCache=this.current=this.pendingChildren=null,this.timeoutHandle=-1,this.callbackNode=this.next=this.pendingContext=this.context=this.cancelPendingCommit=null,this.callbackPriority=0,this.expirationTimes=pn(-1),this.entangledLanes=this.shellSuspendCounter=this.errorRecoveryDisabledLanes=this.expiredLanes=this.warmLanes=this.pingedLanes=this.suspendedLanes=this.pendingLanes=0,this.entanglements=pn(0),this.hiddenUpdates=pn(null),this.identifierPrefix=r,this.onUncaughtError=i,this.onCaughtError=a,this.onRecoverableError=o,this.pooledCache=null,this.pooledCacheLanes=0,this.formState=c,this.transitionTypes=null,this.incompleteTransitions=new Map}function Tx(e,t,n,r,i,a){i=function(e){return e?e=Ec:Ec}(i),r.context===null?r.context=i:r.pendingContext=i,r=of(t),r.payload={element:n},(a=a===void 0?null:a)!==null&&(r.callback=a),(n=sf(e,r,t))!==null&&(b2(n,e,t),cf(n,e,t))}function Ex(e,t){if((e=e.memoizedState)!==null&&e.dehydrated!==null){var n=e.retryLane;e.retryLane=n!==0&&n<t?n:t}}function e5(e,t){Ex(e,t),(e=e.alternate)&&Ex(e,t)}function t5(e){if(e.tag===13||e.tag===31){var t=Cc(e,67108864);t!==null&&b2(t,e,67108864),e5(e,67108864)}}function n5(e){if(e.tag===13||e.tag===31){var t=_2();t=vn(t);var n=Cc(e,t);n!==null&&b2(n,e,t),e5(e,t)}}var r5=!0;function i5(e,t,n,r){var i=M.T;M.T=null;var a=N.p;try{N.p=2,o5(e,t,n,r)}finally{N.p=a,M.T=i}}function a5(e,t,n,r){var i=M.T;M.T=null;var a=N.p;try{N.p=8,o5(e,t,n,r)}finally{N.p=a,M.T=i}}function o5(e,t,n,r){if(r5){var i=s5(r);if(i===null)E3(e,t,r,c5,n),y5(e,r);else if(function(e,t,n,r,i){switch(t){case`focusin`:return f5=b5(f5,e,t,n,r,i),!0;case`dragenter`:return p5=b5(p5,e,t,n,r,i),!0;case`mouseover`:return m5=b5(m5,e,t,n,r,i),!0;case`pointerover`:var a=i.pointerId;return h5.set(a,b5(h5.get(a)||null,e,t,n,r,i)),!0;case`gotpointercapture`:return a=i.pointerId,g5.set(a,b5(g5.get(a)||null,e,t,n,r,i)),!0}return!1}(i,e,t,n,r))r.stopPropagation();else if(y5(e,r),t&4&&-1<v5.indexOf(e)){for(;i!==null;){var a=sr(i);if(a!==null)switch(a.tag){case 3:if((a=a.stateNode).current.memoizedState.isDehydrated){var o=sn(a.pendingLanes);if(o!==0){var s=a;for(s.pendingLanes|=2,s.entangledLanes|=2;o;){var c=1<<31-en(o);s.entanglements[1]|=c,o&=~c}c3(a),!(K&6)&&(n2=ht()+500,l3(0,!1))}}break;case 31:case 13:(s=Cc(a,2))!==null&&b2(s,a,2),T2(),e5(a,2)}if((a=s5(r))===null&&E3(e,t,r,c5,n),a===i)break;i=a}i!==null&&r.stopPropagation()}else E3(e,t,r,null,n)}}function s5(e){return e=vi(e),l5(e)}var c5=null;function l5(e){if(c5=null,(e=or(e))!==null){var t=a(e);if(t===null)e=null;else{var n=t.tag;if(n===13){if((e=o(t))!==null)return e;e=null}else if(n===31){if((e=s(t))!==null)return e;e=null}else if(n===3){if(t.stateNode.current.memoizedState.isDehydrated)return t.tag===3?t.stateNode.containerInfo:null;e=null}else t!==e&&(e=null)}}return c5=e,null}function u5(e){switch(e){case`beforetoggle`:case`cancel`:case`click`:case`close`:case`contextmenu`:case`copy`:case`cut`:case`auxclick`:case`dblclick`:case`dragend`:case`dragstart`:case`drop`:case`focusin`:case`focusout`:case`input`:case`invalid`:case`keydown`:case`keypress`:case`keyup`:case`mousedown`:case`mouseup`:case`paste`:case`pause`:case`play`:case`pointercancel`:case`pointerdown`:case`pointerup`:case`ratechange`:case`reset`:case`seeked`:case`submit`:case`toggle`:case`touchcancel`:case`touchend`:case`touchstart`:case`volumechange`:case`change`:case`selectionchange`:case`textInput`:case`compositionstart`:case`compositionend`:case`compositionupdate`:case`beforeblur`:case`afterblur`:case`beforeinput`:case`blur`:case`fullscreenchange`:case`fullscreenerror`:case`focus`:case`hashchange`:case`popstate`:case`select`:case`selectstart`:return 2;case`drag`:case`dragenter`:case`dragexit`:case`dragleave`:case`dragover`:case`mousemove`:case`mouseout`:case`mouseover`:case`pointermove`:case`pointerout`:case`pointerover`:case`resize`:case`scroll`:case`touchmove`:case`wheel`:case`mouseenter`:case`mouseleave`:case`pointerenter`:case`pointerleave`:return 8;case`message`:switch(gt()){case _t:return 2;case vt:return 8;case yt:case bt:return 32;case xt:return 268435456;default:return 32}default:return 32}}var d5=!1,f5=null,p5=null,m5=null,h5=new Map,g5=new Map,_5=[],v5=`mousedown mouseup touchcancel touchend touchstart auxclick dblclick pointercancel pointerdown pointerup dragend dragstart drop compositionend compositionstart keydown keypress keyup input textInput copy cut paste click change contextmenu reset`.split(` `);function y5(e,t){switch(e){case`focusin`:case`focusout`:f5=null;break;case`dragenter`:case`dragleave`:p5=null;break;case`mouseover`:case`mouseout`:m5=null;break;case`pointerover`:case`pointerout`:h5.delete(t.pointerId);break;case`gotpointercapture`:case`lostpointercapture`:g5.delete(t.pointerId)}}function b5(e,t,n,r,i,a){return e===null||e.nativeEvent!==a?(e={blockedOn:t,domEventName:n,eventSystemFlags:r,nativeEvent:a,targetContainers:[i]},t!==null&&(t=sr(t))!==null&&t5(t)):(e.eventSystemFlags|=r,t=e.targetContainers,i!==null&&t.indexOf(i)===-1&&t.push(i)),e}function x5(e){var t=or(e.target);if(t!==null){var n=a(t);if(n!==null){if((t=n.tag)===13){if((t=o(n))!==null){e.blockedOn=t,xn(e.priority,function(){n5(n)});return}}else if(t===31){if((t=s(n))!==null){e.blockedOn=t,xn(e.priority,function(){n5(n)});return}}else if(t===3&&n.stateNode.current.memoizedState.isDehydrated){e.blockedOn=n.tag===3?n.stateNode.containerInfo:null;return}}}e.blockedOn=null}function S5(e){if(e.blockedOn!==null)return!1;for(var t=e.targetContainers;0<t.length;){var n=s5(e.nativeEvent);if(n===null){n=e.nativeEvent;var r=new n.constructor(n.type,n);_i=r,n.target.dispatchEvent(r),_i=null}else return(t=sr(n))!==null&&t5(t),e.blockedOn=n,!1;t.shift()}return!0}function C5(e,t,n){S5(e)&&n.delete(t)}function w5(){d5=!1,f5!==null&&S5(f5)&&(f5=null),p5!==null&&S5(p5)&&(p5=null),m5!==null&&S5(m5)&&(m5=null),h5.forEach(C5),g5.forEach(C5)}function T5(e,n){e.blockedOn===n&&(e.blockedOn=null,d5||(d5=!0,t.unstable_scheduleCallback(t.unstable_NormalPriority,w5)))}var E5=null;function e7(e){E5!==e&&(E5=e,t.unstable_scheduleCallback(t.unstable_NormalPriority,function(){E5===e&&(E5=null);for(var t=0;t<e.length;t+=3){var n=e[t],r=e[t+1],i=e[t+2];if(typeof r!=`function`){if(l5(r||n)===null)continue;break}var a=sr(n);a!==null&&(e.splice(t,3),t-=3,gh(a,{pending:!0,data:i,method:n.method,action:r},r,i))}}))}function t7(e){function t(t){return T5(t,e)}f5!==null&&T5(f5,e),p5!==null&&T5(p5,e),m5!==null&&T5(m5,e),h5.forEach(t),g5.forEach(t);for(var n=0;n<_5.length;n++){var r=_5[n];r.blockedOn===e&&(r.blockedOn=null)}for(;0<_5.length&&(n=_5[0]).blockedOn===null;)x5(n),n.blockedOn===null&&_5.shift();if((n=(e.ownerDocument||e).$$reactFormReplay)!=null)for(r=0;r<n.length;r+=3){var i=n[r],a=n[r+1],o=i[wn]||null;if(typeof a==`function`)o||e7(n);else if(o){var s=null;if(a&&a.hasAttribute(`formAction`)){if(i=a,o=a[wn]||null)s=o.formAction;else if(l5(i)!==null)continue}else s=o.action;typeof s==`function`?n[r+1]=s:(n.splice(r,3),r-=3),e7(n)}}}function n7(){function e(e){e.canIntercept&&e.info===`react-transition`&&e.intercept({handler:function(){return new Promise(function(e){return i=e})},focusReset:`manual`,scroll:`manual`})}function t(){i!==null&&(i(),i=null),r||setTimeout(n,20)}function n(){if(!r&&!navigation.transition){var e=navigation.currentEntry;e&&e.url!=null&&navigation.navigate(e.url,{state:e.getState(),info:`react-transition`,history:`replace`})}}if(typeof navigation==`object`){var r=!1,i=null;return navigation.addEventListener(`navigate`,e),navigation.addEventListener(`navigatesuccess`,t),navigation.addEventListener(`navigateerror`,t),setTimeout(n,100),function(){r=!0,navigation.removeEventListener(`navigate`,e),navigation.removeEventListener(`navigatesuccess`,t),navigation.removeEventListener(`navigateerror`,t),i!==null&&(i(),i=null)}}}function r7(e){this._internalRoot=e}function i7(e){this._internalRoot=e}i7.prototype.render=r7.prototype.render=function(e){var t=this._internalRoot;if(t===null)throw Error(i(409));Tx(t.current,_2(),e,t,null,null)},i7.prototype.unmount=r7.prototype.unmount=function(){var e=this._internalRoot;if(e!==null){this._internalRoot=null;var t=e.containerInfo;Tx(e.current,2,null,e,null,null),T2(),t[Tn]=null}},i7.prototype.unstable_scheduleHydration=function(e){if(e){var t=bn();e={blockedOn:null,target:e,priority:t};for(var n=0;n<_5.length&&t!==0&&t<_5[n].priority;n++);_5.splice(n,0,e),n===0&&x5(e)}};var a7=n.version;if(a7!==`19.3.1`)throw Error(i(527,a7,`19.3.1`));N.findDOMNode=function(e){var t=e._reactInternals;if(t===void 0)throw typeof e.render==`function`?Error(i(188)):(e=Object.keys(e).join(`,`),Error(i(268,e)));return e=function(e){var t=e.alternate;if(!t){if((t=a(e))===null)throw Error(i(188));return t===e?e:null}for(var n=e,r=t;;){var o=n.return;if(o===null)break;var s=o.alternate;if(s===null){if((r=o.return)!==null){n=r;continue}break}if(o.child===s.child){for(s=o.child;s;){if(s===n)return c(o),e;if(s===r)return c(o),t;s=s.sibling}throw Error(i(188))}if(n.return!==r.return)n=o,r=s;else{for(var l=!1,u=o.child;u;){if(u===n){l=!0,n=o,r=s;break}if(u===r){l=!0,r=o,n=s;break}u=u.sibling}if(!l){for(u=s.child;u;){if(u===n){l=!0,n=s,r=o;break}if(u===r){l=!0,r=s,n=o;break}u=u.sibling}if(!l)throw Error(i(189))}}if(n.alternate!==r)throw Error(i(190))}if(n.tag!==3)throw Error(i(188));return n.stateNode.current===n?e:t}(t),e=e===null?null:l(e),e=e===null?null:e.stateNode};var o7={bundleType:0,version:`19.3.1`,rendererPackageName:`react-dom`,currentDispatcherRef:M,reconcilerVersion:`19.3.1`};if(typeof __REACT_DEVTOOLS_GLOBAL_HOOK__<`u`){var s7=__REACT_DEVTOOLS_GLOBAL_HOOK__;if(!s7.isDisabled&&s7.supportsFiber)try{wt=s7.inject(o7),Tt=s7}catch{}}e.createRoot=function(e,t){if(!e||e.nodeType!==1&&e.nodeType!==9&&e.nodeType!==11)throw Error(i(299));var n=!1,r=``,a=fg,o=pg,s=mg;return t!=null&&(!0===t.unstable_strictMode&&(n=!0),t.identifierPrefix!==void 0&&(r=t.identifierPrefix),t.onUncaughtError!==void 0&&(a=t.onUncaughtError),t.onCaughtError!==void 0&&(o=t.onCaughtError),t.onRecoverableError!==void 0&&(s=t.onRecoverableError)),t=function(e,t,n,r,i,a,o,s,c,l,u,d){return e=new wx(e,t,n,o,c,l,u,d,s),t=1,!0===a&&(t|=24),a=tl(3,null,null,t),e.current=a,a.stateNode=e,t=Eu(),t.refCount++,e.pooledCache=t,t.refCount++,a.memoizedState={element:r,isDehydrated:n,cache:t},rf(a),e}(e,1,!1,null,null,n,r,null,a,o,s,n7),e[Tn]=t.current,w3(e),new r7(t)}})),y=t(((e,t)=>{function n(){if(typeof __REACT_DEVTOOLS_GLOBAL_HOOK__<`u`&&typeof __REACT_DEVTOOLS_GLOBAL_HOOK__.checkDCE==`function`)try{__REACT_DEVTOOLS_GLOBAL_HOOK__.checkDCE(n)}catch(e){console.error(e)}}n(),t.exports=v()})),b=r(p(),1),x=e=>{throw TypeError(e)},S=(e,t,n)=>t.has(e)||x(`Cannot `+n),C=(e,t,n)=>(S(e,t,`read from private field`),n?n.call(e):t.get(e)),w=(e,t,n)=>t.has(e)?x(`Cannot add the same private member more than once`):t instanceof WeakSet?t.add(e):t.set(e,n),T=(e,t,n,r)=>(S(e,t,`write to private field`),r?r.call(e,n):t.set(e,n),n),E=/^(?:[a-z][a-z0-9+.-]*:|[\\/]{2})/i,ee=/^[\\/]{2}/;function D(e,t){return t+e.replace(/\\/g,`/`)}var O=`popstate`;function te(e){return typeof e==`object`&&!!e&&`pathname`in e&&`search`in e&&`hash`in e&&`state`in e&&`key`in e}function k(e={}){return oe(function(e,t){let n=t.state?.masked,{pathname:r,search:i,hash:a}=n||e.location;return re(``,{pathname:r,search:i,hash:a},t.state&&t.state.usr||null,t.state&&t.state.key||`default`,n?{pathname:e.location.pathname,search:e.location.search,hash:e.location.hash}:void 0)},function(e,t){return typeof t==`string`?t:ie(t)},null,e)}function A(e,t){if(e===!1||e==null)throw Error(t)}function j(e,t){if(!e){typeof console<`u`&&console.warn(t);try{throw Error(t)}catch{}}}function ne(e,t){return{usr:e.state,key:e.key,idx:t,masked:e.mask?{pathname:e.pathname,search:e.search,hash:e.hash}:void 0}}function re(e,t,n=null,r,i){return{pathname:typeof e==`string`?e:e.pathname,search:``,hash:``,...typeof t==`string`?ae(t):t,state:n,key:t&&t.key||r||Math.random().toString(36).substring(2,10),mask:i}}function ie({pathname:e=`/`,search:t=``,hash:n=``}){return t&&t!==`?`&&(e+=t.charAt(0)===`?`?t:`?`+t),n&&n!==`#`&&(e+=n.charAt(0)===`#`?n:`#`+n),e}function ae(e){let t={};if(e){let n=e.indexOf(`#`);n>=0&&(t.hash=e.substring(n),e=e.substring(0,n));let r=e.indexOf(`?`);r>=0&&(t.search=e.substring(r),e=e.substring(0,r)),e&&(t.pathname=e)}return t}function oe(e,t,n,r={}){let{window:i=document.defaultView,v5Compat:a=!1}=r,o=i.history,s=`POP`,c=null,l=u();l??(l=0,o.replaceState({...o.state,idx:l},``));function u(){return(o.state||{idx:null}).idx}function d(){s=`POP`;let e=u(),t=e==null?null:e-l;l=e,c&&c({action:s,location:p.location,delta:t})}function f(e){return se(i,e)}let p={get action(){return s},get location(){return e(i,o)},listen(e){if(c)throw Error(`A history only accepts one active listener`);return i.addEventListener(O,d),c=e,()=>{i.removeEventListener(O,d),c=null}},createHref(e){return t(i,e)},createURL:f,encodeLocation(e){let t=f(e);return{pathname:t.pathname,search:t.search,hash:t.hash}},push:function(e,t){s=`PUSH`;let r=te(e)?e:re(p.location,e,t);n&&n(r,e),l=u()+1;let d=ne(r,l),f=p.createHref(r.mask||r);try{o.pushState(d,``,f)}catch(e){if(e instanceof DOMException&&e.name===`DataCloneError`)throw e;i.location.assign(f)}a&&c&&c({action:s,location:p.location,delta:1})},replace:function(e,t){s=`REPLACE`;let r=te(e)?e:re(p.location,e,t);n&&n(r,e),l=u();let i=ne(r,l),d=p.createHref(r.mask||r);o.replaceState(i,``,d),a&&c&&c({action:s,location:p.location,delta:0})},go(e){return o.go(e)}};return p}function se(e,t,n=!1){let r=`http://localhost`;e&&(r=e.location.origin===`null`?e.location.href:e.location.origin),A(r,`No window.location.(origin|href) available to create URL`);let i=typeof t==`string`?t:ie(t);return i=i.replace(/ $/,`%20`),!n&&ee.test(i)&&(i=r+i),new URL(i,r)}var ce=new URL(`http://localhost`);function le(e){if(e.createURL)return e.createURL(`/`);try{return new URL(e.createHref(`/`),ce)}catch{return ce}}function ue(e,t){return e.origin===t.origin&&(e.origin!==`null`||e.protocol===t.protocol&&e.host===t.host)}var de=/^\/\/[^\\/]/;function fe(e){return de.test(e.replace(/[\t\n\r]/g,``))}function pe(e,t){if(e.startsWith(`//`))return fe(e);let n=t.protocol.toLowerCase();if(!e.toLowerCase().startsWith(n))return!1;let r=e.slice(n.length);return t.host===``||r.startsWith(`//`)&&fe(r)}function me(e){let t=e.replace(/[\t\n\r]/g,``),n=0,r;for(;t.charCodeAt(n)<=32;)n++;if(t=t.slice(n),E.test(t)){try{r=new URL(e,ce)}catch{return}if(!pe(e,r))throw Error(`External navigation is not allowed`)}}function he(e,t,n,r){let i=null;try{i=e==null?null:new URL(e,n)}catch{}let a=new URL(t,n),o=i!=null&&!ue(i,n),s=!ue(a,n);if(r===`reject`){if(o||s)throw Error(`External navigation is not allowed`)}else if(s&&(i==null||!pe(e,i)||!ue(i,a)))throw Error(`External navigation is not allowed`)}function ge(e){return{defaultValue:e}}var M,N=class{constructor(e){if(w(this,M,new Map),e)for(let[t,n]of e)this.set(t,n)}get(e){if(C(this,M).has(e))return C(this,M).get(e);if(e.defaultValue!==void 0)return e.defaultValue;throw Error(`No value found for context`)}set(e,t){C(this,M).set(e,t)}};M=new WeakMap;var _e=new Set([`lazy`,`caseSensitive`,`path`,`id`,`index`,`children`]),ve=new Set([`lazy`,`caseSensitive`,`path`,`id`,`index`,`middleware`,`children`]);function ye(e){return ve.has(e)}function be(e,t,n=[],r={},i=!1){return e.map((e,a)=>{let o=[...n,String(a)],s=typeof e.id==`string`?e.id:o.join(`-`);if(A(e.index!==!0||!e.children,`Cannot specify children on an index route`),A(i||!r[s],`Found a route id collision on id "${s}".  Route id's must be globally unique within Data Router usages`),e.index===!0){let n={...e,id:s};return r[s]=xe(n,t(n)),n}{let n={...e,id:s,children:void 0};return r[s]=xe(n,t(n)),e.children&&(n.children=be(e.children,t,o,r,i)),n}})}function xe(e,t){return Object.assign(e,{...t,...typeof t.lazy==`object`&&t.lazy!=null?{lazy:{...e.lazy,...t.lazy}}:{}})}function P(e,t,n=`/`){return Se(e,t,n,!1)}function Se(e,t,n,r,i){let a=ft((typeof t==`string`?ae(t):t).pathname||`/`,n);if(a==null)return null;let o=i??Ce(e),s=null,c=function(e){try{return e.split(`/`).map(e=>decodeURIComponent(e).replace(/\//g,`%2F`)).join(`/`)}catch(t){return j(!1,`The URL path "${e}" could not be decoded because it is a malformed URL segment. This is probably due to a bad percent encoding (${t}).`),e}}(a);for(let e=0;s==null&&e<o.length;++e)s=ot(o[e],c,r);return s}function Ce(e){let t=we(e);return t.sort((e,t)=>e.score===t.score?function(e,t){return e.length===t.length&&e.slice(0,-1).every((e,n)=>e===t[n])?e[e.length-1]-t[t.length-1]:0}(e.routesMeta.map(e=>e.childrenIndex),t.routesMeta.map(e=>e.childrenIndex)):t.score-e.score),t}function we(e,t=[],n=[],r=``,i=!1){let a=(e,a,o=i,s)=>{let c={relativePath:s===void 0?e.path||``:s,caseSensitive:e.caseSensitive===!0,childrenIndex:a,route:e};if(c.relativePath.startsWith(`/`)){if(!c.relativePath.startsWith(r)&&o)return;A(c.relativePath.startsWith(r),`Absolute route path "${c.relativePath}" nested under path "${r}" is not valid. An absolute child route path must start with the combined path of all its parent routes.`),c.relativePath=c.relativePath.slice(r.length)}let l=St([r,c.relativePath]),u=n.concat(c);e.children&&e.children.length>0&&(A(e.index!==!0,`Index routes must not have child routes. Please remove all child routes from route path "${l}".`),we(e.children,t,u,l,o)),(e.path!=null||e.index)&&t.push({path:l,score:function(e,t){let n=e.split(`/`),r=n.length;return n.some(at)&&(r+=it),t&&(r+=tt),n.filter(e=>!at(e)).reduce((e,t)=>e+(Ee.test(t)?et:t===``?nt:rt),r)}(l,e.index),routesMeta:u.map((e,t)=>{let[n,r]=dt(e.relativePath,e.caseSensitive,t===u.length-1);return{...e,matcher:n,compiledParams:r}})})};return e.forEach((e,t)=>{if(function(e,t){let n=ct(e.path);for(let e of t)n+=ct(e.route.path);A(n<=st,`Route path ${JSON.stringify(e.path)} exceeds the limit of ${st} optional segments, counting its parent routes.`)}(e,n),e.path===``||!e.path?.includes(`?`))a(e,t);else for(let n of Te(e.path))a(e,t,!0,n)}),t}function Te(e){let t=e.split(`/`);if(t.length===0)return[];let[n,...r]=t,i=n.endsWith(`?`),a=n.replace(/\?$/,``);if(r.length===0)return i?[a,``]:[a];let o=Te(r.join(`/`)),s=[];return s.push(...o.map(e=>e===``?a:[a,e].join(`/`))),i&&s.push(...o),s.map(t=>e.startsWith(`/`)&&t===``?`/`:t)}var Ee=/^:[\w-]+$/,et=3,tt=2,nt=1,rt=10,it=-2,at=e=>e===`*`;function ot(e,t,n=!1){let{routesMeta:r}=e,i={},a=`/`,o=[];for(let e=0;e<r.length;++e){let s=r[e],c=e===r.length-1,l=a===`/`?t:t.slice(a.length)||`/`,u={path:s.relativePath,caseSensitive:s.caseSensitive,end:c},d=s.matcher&&s.compiledParams?ut(u,l,s.matcher,s.compiledParams):lt(u,l),f=s.route;if(!d&&c&&n&&!r[r.length-1].route.index&&(d=lt({path:s.relativePath,caseSensitive:s.caseSensitive,end:!1},l)),!d)return null;Object.assign(i,d.params),o.push({params:i,pathname:St([a,d.pathname]),pathnameBase:wt(St([a,d.pathnameBase])),route:f}),d.pathnameBase!==`/`&&(a=St([a,d.pathnameBase]))}return o}var st=12;function ct(e){return e?e.split(`?`).length-1:0}function lt(e,t){typeof e==`string`&&(e={path:e,caseSensitive:!1,end:!0});let{path:n}=e;if(ct(n)>st)throw Error(`Path pattern ${JSON.stringify(n)} exceeds the limit of ${st} optional segments.`);let[r,i]=dt(n,e.caseSensitive,e.end);return ut(e,t,r,i)}function ut(e,t,n,r){let i=t.match(n);if(!i)return null;let a=i[0],o=Ct(a,1),s=i.slice(1);return{params:r.reduce((e,{paramName:t,isOptional:n},r)=>{if(t===`*`){let e=s[r]||``;o=Ct(a.slice(0,a.length-e.length),1)}let i=s[r];return e[t]=n&&!i?void 0:(i||``).replace(/%2F/g,`/`),e},{}),pathname:a,pathnameBase:o,pattern:e}}function dt(e,t=!1,n=!0){j(e===`*`||!e.endsWith(`*`)||e.endsWith(`/*`),`Route path "${e}" will be treated as if it were "${e.replace(/\*$/,`/*`)}" because the \`*\` character must always follow a \`/\` in the pattern. To get rid of this warning, please change the route path to "${e.replace(/\*$/,`/*`)}".`);let r=[],i=`^`+e.replace(/\/*\*?$/,``).replace(/^\/*/,`/`).replace(/[\\.*+^${}|()[\]]/g,`\\$&`).replace(/\/:([\w-]+)(\?)?/g,(e,t,n,i,a)=>{if(r.push({paramName:t,isOptional:n!=null}),n){let t=a.charAt(i+e.length);return t&&t!==`/`?`/([^\\/]*)`:`(?:/([^\\/]*))?`}return`/([^\\/]+)`}).replace(/\/([\w-]+)\?(\/|$)/g,`(/$1)?$2`);return e.endsWith(`*`)?(r.push({paramName:`*`}),i+=e===`*`||e===`/*`?`(.*)$`:`(?:\\/(.+)|\\/*)$`):n?i+=`\\/*$`:e!==``&&e!==`/`&&(i+=`(?:(?=\\/|$))`),[new RegExp(i,t?void 0:`i`),r]}function ft(e,t){if(t===`/`)return e;if(!e.toLowerCase().startsWith(t.toLowerCase()))return null;let n=t.endsWith(`/`)?t.length-1:t.length,r=e.charAt(n);return r&&r!==`/`?null:e.slice(n)||`/`}function pt({basename:e,pathname:t}){return t===`/`?e:St([e,t])}var mt=e=>E.test(e);function ht(e,t=`/`){let{pathname:n,search:r=``,hash:i=``}=typeof e==`string`?ae(e):e,a;return n?(n=xt(n),a=n.startsWith(`/`)||n.startsWith(`\\`)?gt(n.substring(1),`/`):gt(n,t)):a=t,{pathname:a,search:Tt(r),hash:Et(i)}}function gt(e,t){let n=Ct(t).split(`/`);return e.split(`/`).forEach(e=>{e===`..`?n.length>1&&n.pop():e!==`.`&&n.push(e)}),n.length>1?n.join(`/`):`/`}function _t(e,t,n,r){return`Cannot include a '${e}' character in a manually specified \`to.${t}\` field [${JSON.stringify(r)}].  Please separate it out to the \`to.${n}\` field. Alternatively you may provide the full path as a string in <Link to="..."> and the router will parse it for you.`}function vt(e){return e.filter((e,t)=>t===0||e.route.path&&e.route.path.length>0)}function yt(e){let t=vt(e);return t.map((e,n)=>n===t.length-1?e.pathname:e.pathnameBase)}function bt(e,t,n,r=!1){let i;typeof e==`string`?i=ae(e):(i={...e},A(!i.pathname||!i.pathname.includes(`?`),_t(`?`,`pathname`,`search`,i)),A(!i.pathname||!i.pathname.includes(`#`),_t(`#`,`pathname`,`hash`,i)),A(!i.search||!i.search.includes(`#`),_t(`#`,`search`,`hash`,i)));let a=e===``||i.pathname===``,o=a?`/`:i.pathname,s;if(o==null)s=n;else{let e=t.length-1;if(!r&&o.startsWith(`..`)){let t=o.split(`/`);for(;t[0]===`..`;)t.shift(),--e;i.pathname=t.join(`/`)}s=e>=0?t[e]:`/`}let c=ht(i,s),l=o&&o!==`/`&&o.endsWith(`/`),u=(a||o===`.`)&&n.endsWith(`/`);return!c.pathname.endsWith(`/`)&&(l||u)&&(c.pathname+=`/`),c}var xt=e=>e.replace(/[\\/]{2,}/g,`/`),St=e=>xt(e.join(`/`));function Ct(e,t=0){let n=e.length;for(;n>t&&e.charCodeAt(n-1)===47;)n--;return n===e.length?e:e.slice(0,n)}var wt=e=>Ct(e).replace(/^\/*/,`/`),Tt=e=>!e||e===`?`?``:e.startsWith(`?`)?e:`?`+e,Et=e=>!e||e===`#`?``:e.startsWith(`#`)?e:`#`+e,en=[`EvalError`,`RangeError`,`ReferenceError`,`SyntaxError`,`TypeError`,`URIError`],tn=class{constructor(e,t,n,r=!1){this.status=e,this.statusText=t||``,this.internal=r,n instanceof Error?(this.data=n.toString(),this.error=n):this.data=n}};function nn(e){return e!=null&&typeof e.status==`number`&&typeof e.statusText==`string`&&typeof e.internal==`boolean`&&`data`in e}function rn(e){return St(e.map(e=>e.route.path).filter(Boolean))||`/`}var an=typeof window<`u`&&window.document!==void 0&&window.document.createElement!==void 0;function on(e,t){let n=e;if(typeof n!=`string`||!E.test(n))return{absoluteURL:void 0,isExternal:!1,to:n};let r=n,i=!1;if(an)try{let e=new URL(window.location.href),r=ee.test(n)?new URL(D(n,e.protocol)):new URL(n),a=ft(r.pathname,t);r.origin===e.origin&&a!=null?n=a+r.search+r.hash:i=!0}catch{j(!1,`<Link to="${n}"> contains an invalid URL which will probably break when clicked - please update to a valid URL path.`)}return{absoluteURL:r,isExternal:i,to:n}}var sn=Symbol(`Uninstrumented`);function cn(e,t,n){return e.length===0?null:async(...r)=>{let i=await ln(e,n(...r),()=>t(...r),e.length-1);if(i.type===`error`)throw i.value;return i.value}}async function ln(e,t,n,r){let i=e[r],a;if(i){let o,s=async()=>(o?console.error(`You cannot call instrumented handlers more than once`):o=ln(e,t,n,r-1),a=await o,A(a,`Expected a result`),a.type===`error`&&a.value instanceof Error?{status:`error`,error:a.value}:{status:`success`,error:void 0});try{await i(s,t)}catch(e){console.error(`An instrumentation function threw an error:`,e)}o||await s(),await o}else try{a={type:`success`,value:await n()}}catch(e){a={type:`error`,value:e}}return a||{type:`error`,value:Error(`No result assigned in instrumentation chain.`)}}function un(e){let{request:t,context:n,params:r,pattern:i}=e;return{request:function(e){return{method:e.method,url:e.url,headers:{get:(...t)=>e.headers.get(...t)}}}(t),params:{...r},pattern:i,context:function(e){if(function(e){if(typeof e!=`object`||!e)return!1;let t=Object.getPrototypeOf(e);return t===Object.prototype||t===null||Object.getOwnPropertyNames(t).sort().join(`\0`)===fn}(e)){let t={...e};return Object.freeze(t),t}return{get:t=>e.get(t)}}(n)}}function dn(e,t){return{currentUrl:ie(e.state.location),...`formMethod`in t?{formMethod:t.formMethod}:{},...`formEncType`in t?{formEncType:t.formEncType}:{},...`formData`in t?{formData:t.formData}:{},...`body`in t?{body:t.body}:{}}}var fn=Object.getOwnPropertyNames(Object.prototype).sort().join(`\0`),pn=[`POST`,`PUT`,`PATCH`,`DELETE`],mn=new Set(pn),hn=[`GET`,...pn],gn=new Set(hn),_n=new Set([301,302,303,307,308]),vn=new Set([307,308]),yn={state:`idle`,location:void 0,matches:void 0,historyAction:void 0,formMethod:void 0,formAction:void 0,formEncType:void 0,formData:void 0,json:void 0,text:void 0},bn={state:`idle`,data:void 0,formMethod:void 0,formAction:void 0,formEncType:void 0,formData:void 0,json:void 0,text:void 0},xn={state:`unblocked`,proceed:void 0,reset:void 0,location:void 0},Sn=e=>({hasErrorBoundary:!!e.hasErrorBoundary}),Cn=`remix-router-transitions`,wn=Symbol(`ResetLoaderData`),Tn,En,er,tr,nr=class{constructor(e){w(this,Tn),w(this,En),w(this,er),w(this,tr),T(this,Tn,e),T(this,En,Ce(e))}get stableRoutes(){return C(this,Tn)}get activeRoutes(){return C(this,er)??C(this,Tn)}get branches(){return C(this,tr)??C(this,En)}get hasHMRRoutes(){return C(this,er)!=null}setRoutes(e){T(this,Tn,e),T(this,En,Ce(e))}setHmrRoutes(e){T(this,er,e),T(this,tr,Ce(e))}commitHmrRoutes(){C(this,er)&&(T(this,Tn,C(this,er)),T(this,En,C(this,tr)),T(this,er,void 0),T(this,tr,void 0))}};Tn=new WeakMap,En=new WeakMap,er=new WeakMap,tr=new WeakMap;function rr(e,t,n,r,i,a){let o,s;if(i){o=[];for(let e of t)if(o.push(e),e.route.id===i){s=e;break}}else o=t,s=t[t.length-1];let c=bt(r||`.`,yt(o),ft(e.pathname,n)||e.pathname,a===`path`);if(r??(c.search=e.search,c.hash=e.hash),(r==null||r===``||r===`.`)&&s){let e=Si(c.search);if(s.route.index&&!e)c.search=c.search?c.search.replace(/^\?/,`?index&`):`?index`;else if(!s.route.index&&e){let e=new URLSearchParams(c.search),t=e.getAll(`index`);e.delete(`index`),t.filter(e=>e).forEach(t=>e.append(`index`,t));let n=e.toString();c.search=n?`?${n}`:``}}return n!==`/`&&(c.pathname=pt({basename:n,pathname:c.pathname})),ie(c)}function ir(e,t,n){if(!n||!(n!=null&&(`formData`in n&&n.formData!=null||`body`in n&&n.body!==void 0)))return{path:t};if(n.formMethod&&!function(e){return gn.has(e.toUpperCase())}(n.formMethod))return{path:t,error:fi(405,{method:n.formMethod})};let r=()=>({path:t,error:fi(400,{type:`invalid-body`})}),i=(n.formMethod||`get`).toUpperCase(),a=mi(t),o,s;if(n.body!==void 0){if(n.formEncType===`text/plain`){if(!xi(i))return r();let e=typeof n.body==`string`?n.body:n.body instanceof FormData||n.body instanceof URLSearchParams?Array.from(n.body.entries()).reduce((e,[t,n])=>`${e}${t}=${n}
`,``):String(n.body);return{path:t,submission:{formMethod:i,formAction:a,formEncType:n.formEncType,formData:void 0,json:void 0,text:e}}}if(n.formEncType===`application/json`){if(!xi(i))return r();try{let e=typeof n.body==`string`?JSON.parse(n.body):n.body;return{path:t,submission:{formMethod:i,formAction:a,formEncType:n.formEncType,formData:void 0,json:e,text:void 0}}}catch{return r()}}}if(A(typeof FormData==`function`,`FormData is not available in this environment`),n.formData)o=ii(n.formData),s=n.formData;else if(n.body instanceof FormData)o=ii(n.body),s=n.body;else if(n.body instanceof URLSearchParams)o=n.body,s=ai(o);else if(n.body==null)o=new URLSearchParams,s=new FormData;else try{o=new URLSearchParams(n.body),s=ai(o)}catch{return r()}let c={formMethod:i,formAction:a,formEncType:n&&n.formEncType||`application/x-www-form-urlencoded`,formData:s,json:void 0,text:void 0};if(xi(c.formMethod))return{path:t,submission:c};let l=ae(t);return e&&l.search&&Si(l.search)&&o.append(`index`,``),l.search=`?${o}`,{path:ie(l),submission:c}}function ar(e,t,n,r,i,a,o,s,c,l,u,d,f,p,m,h,g,_,v,y,b,x){let S=b?_i(b[1])?b[1].error:b[1].data:void 0,C=i.createURL(a.location),w=i.createURL(c),T;if(u&&a.errors){let e=Object.keys(a.errors)[0];T=o.findIndex(t=>t.route.id===e)}else if(b&&_i(b[1])){let e=b[0];T=o.findIndex(t=>t.route.id===e)-1}let E=b?b[1].statusCode:void 0,ee=E&&E>=400,D={currentUrl:C,currentParams:a.matches[0]?.params||{},nextUrl:w,nextParams:o[0].params,...s,actionResult:S,actionStatus:E},O=rn(o),te=o.map((i,o)=>{let{route:s}=i,f=null;if(T!=null&&o>T)f=!1;else if(s.lazy)f=!0;else if(!or(s))f=!1;else if(u){let{shouldLoad:e}=sr(s,a.loaderData,a.errors);f=e}else(function(e,t,n){let r=!t||n.route.id!==t.route.id,i=!e.hasOwnProperty(n.route.id);return r||i})(a.loaderData,a.matches[o],i)&&(f=!0);if(f!==null)return yr(n,r,e,c,O,i,l,t,f);let p=!1;typeof x==`boolean`?p=x:ee?p=!1:d||C.pathname+C.search===w.pathname+w.search?p=!0:C.search===w.search?function(e,t){let n=e.route.path;return e.pathname!==t.pathname||n!=null&&n.endsWith(`*`)&&e.params[`*`]!==t.params[`*`]}(a.matches[o],i)&&(p=!0):p=!0;let m={...D,defaultShouldRevalidate:p},h=cr(i,m);return yr(n,r,e,c,O,i,l,t,h,m,x)}),k=[];return m.forEach((e,s)=>{if(u||!o.some(t=>t.route.id===e.routeId)||p.has(s))return;let c=a.fetchers.get(s),m=c&&c.state!==`idle`&&c.data===void 0,b=Se(g,e.path,_??`/`,!1,y);if(!b){if(v&&m)return;k.push({key:s,routeId:e.routeId,path:e.path,matches:null,match:null,request:null,controller:null});return}if(h.has(s))return;let S=Ci(b,e.path),C=new AbortController,w=ni(i,e.path,C.signal),T=null;if(f.has(s))f.delete(s),T=br(n,r,w,e.path,b,S,l,t);else if(m)d&&(T=br(n,r,w,e.path,b,S,l,t));else{let i;i=typeof x==`boolean`?x:!ee&&d;let a={...D,defaultShouldRevalidate:i};cr(S,a)&&(T=br(n,r,w,e.path,b,S,l,t,a))}T&&k.push({key:s,routeId:e.routeId,path:e.path,matches:T,match:S,request:w,controller:C})}),{dsMatches:te,revalidatingFetchers:k}}function or(e){return e.loader!=null||e.middleware!=null&&e.middleware.length>0}function sr(e,t,n){if(e.lazy)return{shouldLoad:!0,renderFallback:!0};if(!or(e))return{shouldLoad:!1,renderFallback:!1};let r=t!=null&&e.id in t,i=n!=null&&n[e.id]!==void 0;if(!r&&i)return{shouldLoad:!1,renderFallback:!1};if(typeof e.loader==`function`&&e.loader.hydrate===!0)return{shouldLoad:!0,renderFallback:!r};let a=!r&&!i;return{shouldLoad:a,renderFallback:a}}function cr(e,t){if(e.route.shouldRevalidate){let n=e.route.shouldRevalidate(t);if(typeof n==`boolean`)return n}return t.defaultShouldRevalidate}function lr(e,t,n,r,i,a){let o;if(e){let t=r[e];A(t,`No route found to patch children into: routeId = ${e}`),t.children||=[],o=t.children}else o=n.activeRoutes;let s=[],c=[];if(t.forEach(e=>{let t=o.find(t=>ur(e,t));t?c.push({existingRoute:t,newRoute:e}):s.push(e)}),s.length>0){let t=be(s,i,[e||`_`,`patch`,String(o?.length||`0`)],r);o.push(...t)}if(a&&c.length>0)for(let e=0;e<c.length;e++){let{existingRoute:t,newRoute:n}=c[e],r=t,[a]=be([n],i,[],{},!0);Object.assign(r,{element:a.element?a.element:r.element,errorElement:a.errorElement?a.errorElement:r.errorElement,hydrateFallbackElement:a.hydrateFallbackElement?a.hydrateFallbackElement:r.hydrateFallbackElement})}n.hasHMRRoutes||n.setRoutes([...n.activeRoutes])}function ur(e,t){return`id`in e&&`id`in t&&e.id===t.id?!0:e.index!==t.index||e.path!==t.path||e.caseSensitive!==t.caseSensitive?!1:(!e.children||e.children.length===0)&&(!t.children||t.children.length===0)?!0:e.children?.every((e,n)=>t.children?.some(t=>ur(e,t)))??!1}var dr=new WeakMap,fr=({key:e,route:t,manifest:n,mapRouteProperties:r})=>{let i=n[t.id];if(A(i,`No route found in manifest`),!i.lazy||typeof i.lazy!=`object`)return;let a=i.lazy[e];if(!a)return;let o=dr.get(i);o||(o={},dr.set(i,o));let s=o[e];if(s)return s;let c=(async()=>{let t=function(e){return _e.has(e)}(e),n=i[e]!==void 0&&e!==`hasErrorBoundary`;if(t)j(!t,`Route property `+e+` is not a supported lazy route property. This property will be ignored.`),o[e]=Promise.resolve();else if(n)j(!1,`Route "${i.id}" has a static property "${e}" defined. The lazy property will be ignored.`);else{let t=await a();t!=null&&(Object.assign(i,{[e]:t}),Object.assign(i,r(i)))}typeof i.lazy==`object`&&(i.lazy[e]=void 0,Object.values(i.lazy).every(e=>e===void 0)&&(i.lazy=void 0))})();return o[e]=c,c},pr=new WeakMap;async function mr(e){let t=e.matches.filter(e=>e.shouldLoad),n={};return(await Promise.all(t.map(e=>e.resolve()))).forEach((e,r)=>{n[t[r].route.id]=e}),n}async function hr(e){return e.matches.some(e=>e.route.middleware)?gr(e,()=>mr(e)):mr(e)}function gr(e,t){return _r(e,t,e=>{if(bi(e)&&function(e){return _n.has(e)}(e.status)&&e.headers.has(`Location`))throw e;return e},hi,function(t,n,r){if(r)return Promise.resolve(Object.assign(r.value,{[n]:{type:`error`,result:t}}));{let{matches:r}=e,i=ui(r,r[Math.min(Math.max(r.findIndex(e=>e.route.id===n),0),Math.max(r.findIndex(e=>e.shouldCallHandler()),0))].route.id).route.id;return Promise.resolve({[i]:{type:`error`,result:t}})}})}async function _r(e,t,n,r,i){let{matches:a,...o}=e;return await vr(o,a.flatMap(e=>e.route.middleware?e.route.middleware.map(t=>[e.route.id,t]):[]),t,n,r,i)}async function vr(e,t,n,r,i,a,o=0){let{request:s}=e;if(s.signal.aborted)throw s.signal.reason??Error(`Request aborted: ${s.method} ${s.url}`);let c=t[o];if(!c)return await n();let[l,u]=c,d,f=async()=>{if(d)throw Error("You may only call `next()` once per middleware");try{return d={value:await vr(e,t,n,r,i,a,o+1)},d.value}catch(e){return d={value:await a(e,l,d)},d.value}};try{let t=await u(e,f),n=t==null?void 0:r(t);return i(n)?n:d?n??d.value:(d={value:await f()}).value}catch(e){return await a(e,l,d)}}function F(e,t,n,r,i){let a=fr({key:`middleware`,route:r.route,manifest:t,mapRouteProperties:e}),o=function(e,t,n,r,i){let a=n[e.id];if(A(a,`No route found in manifest`),!e.lazy)return{lazyRoutePromise:void 0,lazyHandlerPromise:void 0};if(typeof e.lazy==`function`){let t=pr.get(a);if(t)return{lazyRoutePromise:t,lazyHandlerPromise:t};let n=(async()=>{A(typeof e.lazy==`function`,`No lazy route function found`);let t=await e.lazy(),n={};for(let e in t){let r=t[e];if(r===void 0)continue;let i=ye(e),o=a[e]!==void 0&&e!==`hasErrorBoundary`;i?j(!i,`Route property `+e+` is not a supported property to be returned from a lazy route function. This property will be ignored.`):o?j(!o,`Route "${a.id}" has a static property "${e}" defined but its lazy function is also returning a value for this property. The lazy route property "${e}" will be ignored.`):n[e]=r}Object.assign(a,n),Object.assign(a,{...r(a),lazy:void 0})})();return pr.set(a,n),n.catch(()=>{}),{lazyRoutePromise:n,lazyHandlerPromise:n}}let o=Object.keys(e.lazy),s=[],c;for(let a of o){if(i&&i.includes(a))continue;let o=fr({key:a,route:e,manifest:n,mapRouteProperties:r});o&&(s.push(o),a===t&&(c=o))}let l=s.length>0?Promise.all(s).then(()=>{}):void 0;return l?.catch(()=>{}),c?.catch(()=>{}),{lazyRoutePromise:l,lazyHandlerPromise:c}}(r.route,xi(n.method)?`action`:`loader`,t,e,i);return{middleware:a,route:o.lazyRoutePromise,handler:o.lazyHandlerPromise}}function yr(e,t,n,r,i,a,o,s,c,l=null,u){let d=!1,f=F(e,t,n,a,o);return{...a,_lazyPromises:f,shouldLoad:c,shouldRevalidateArgs:l,shouldCallHandler(e){return d=!0,l?typeof u==`boolean`?cr(a,{...l,defaultShouldRevalidate:u}):typeof e==`boolean`?cr(a,{...l,defaultShouldRevalidate:e}):cr(a,l):c},resolve(e){let{lazy:t,loader:o,middleware:l}=a.route,u=d||c||e&&!xi(n.method)&&(t||o),p=l&&l.length>0&&!o&&!t;return u&&(xi(n.method)||!p)?Sr({request:n,path:r,pattern:i,match:a,lazyHandlerPromise:f?.handler,lazyRoutePromise:f?.route,handlerOverride:e,scopedContext:s}):Promise.resolve({type:`data`,result:void 0})}}}function br(e,t,n,r,i,a,o,s,c=null){return i.map(l=>l.route.id===a.route.id?yr(e,t,n,r,rn(i),l,o,s,!0,c):{...l,shouldLoad:!1,shouldRevalidateArgs:c,shouldCallHandler:()=>!1,_lazyPromises:F(e,t,n,l,o),resolve:()=>Promise.resolve({type:`data`,result:void 0})})}async function xr(e,t,n,r,i,a,o){r.some(e=>e._lazyPromises?.middleware)&&await Promise.all(r.map(e=>e._lazyPromises?.middleware));let s={request:t,url:ri(t,n),pattern:rn(r),params:r[0].params,context:a,matches:r},c=o?()=>{throw Error("You cannot call `runClientMiddleware()` from a static handler `dataStrategy`. Middleware is run outside of `dataStrategy` during SSR in order to bubble up the Response.  You can enable middleware via the `respond` API in `query`/`queryRoute`")}:e=>{let t=s;return gr(t,()=>e({...t,fetcherKey:i,runClientMiddleware:()=>{throw Error("Cannot call `runClientMiddleware()` from within an `runClientMiddleware` handler")}}))},l=await e({...s,fetcherKey:i,runClientMiddleware:c});try{await Promise.all(r.flatMap(e=>[e._lazyPromises?.handler,e._lazyPromises?.route]))}catch{}return l}async function Sr({request:e,path:t,pattern:n,match:r,lazyHandlerPromise:i,lazyRoutePromise:a,handlerOverride:o,scopedContext:s}){let c,l,u=xi(e.method),d=u?`action`:`loader`,f=i=>{let a,c=new Promise((e,t)=>a=t);l=()=>a(),e.signal.addEventListener(`abort`,l);let u=a=>typeof i==`function`?i({request:e,url:ri(e,t),pattern:n,params:r.params,context:s},...a===void 0?[]:[a]):Promise.reject(Error(`You cannot call the handler for a route which defines a boolean "${d}" [routeId: ${r.route.id}]`)),f=(async()=>{try{return{type:`data`,result:await(o?o(e=>u(e)):u())}}catch(e){return{type:`error`,result:e}}})();return Promise.race([f,c])};try{let t=u?r.route.action:r.route.loader;if(i||a){if(t){let e,[n]=await Promise.all([f(t).catch(t=>{e=t}),i,a]);if(e!==void 0)throw e;c=n}else{await i;let t=u?r.route.action:r.route.loader;if(t)[c]=await Promise.all([f(t),a]);else if(d===`action`){let t=new URL(e.url),n=t.pathname+t.search;throw fi(405,{method:e.method,pathname:n,routeId:r.route.id})}else return{type:`data`,result:void 0}}}else if(t)c=await f(t);else{let t=new URL(e.url);throw fi(404,{pathname:t.pathname+t.search})}}catch(e){return{type:`error`,result:e}}finally{l&&e.signal.removeEventListener(`abort`,l)}return c}async function Cr(e){let t=e.headers.get(`Content-Type`);return t&&/\bapplication\/json\b/.test(t)?e.body==null?null:e.json():e.text()}async function wr(e){var t;let{result:n,type:r}=e;if(bi(n)){let e;try{e=await Cr(n)}catch(e){return{type:`error`,error:e}}return r===`error`?{type:`error`,error:new tn(n.status,n.statusText,e),statusCode:n.status,headers:n.headers}:{type:`data`,data:e,statusCode:n.status,headers:n.headers}}return r===`error`?yi(n)?n.data instanceof Error?{type:`error`,error:n.data,statusCode:n.init?.status,headers:n.init?.headers?new Headers(n.init.headers):void 0}:{type:`error`,error:(t=n,new tn(t.init?.status??500,t.init?.statusText??`Internal Server Error`,t.data)),statusCode:nn(n)?n.status:void 0,headers:n.init?.headers?new Headers(n.init.headers):void 0}:{type:`error`,error:n,statusCode:nn(n)?n.status:void 0}:yi(n)?{type:`data`,data:n.data,statusCode:n.init?.status,headers:n.init?.headers?new Headers(n.init.headers):void 0}:{type:`data`,data:n}}function Tr(e,t,n,r,i){let a=e.headers.get(`Location`);if(A(a,`Redirects returned/thrown from loaders/actions must have a Location header`),he(a,a,new URL(t.url),`allow-explicit`),!mt(a)){let o=r.slice(0,r.findIndex(e=>e.route.id===n)+1);a=rr(new URL(t.url),o,i,a),e.headers.set(`Location`,a)}return e}var Er=[`about:`,`blob:`,`chrome:`,`chrome-untrusted:`,`content:`,`data:`,`devtools:`,`file:`,`filesystem:`,`javascript:`];function ei(e){try{return Er.includes(new URL(e).protocol)}catch{return!1}}function ti(e,t,n,r){if(mt(e)){let r=ee.test(e)?new URL(D(e,t.protocol)):new URL(e);if(ei(r.toString()))throw Error(`Invalid redirect location`);let i=ft(r.pathname,n)!=null;if(r.origin===t.origin&&i)return xt(r.pathname)+r.search+r.hash}try{if(ei(r.createURL(e).toString()))throw Error(`Invalid redirect location`)}catch{}return e}function ni(e,t,n,r){let i=e.createURL(mi(t)).toString(),a={signal:n};if(r&&xi(r.formMethod)){let{formMethod:e,formEncType:t}=r;a.method=e.toUpperCase(),t===`application/json`?(a.headers=new Headers({"Content-Type":t}),a.body=JSON.stringify(r.json)):a.body=t===`text/plain`?r.text:t===`application/x-www-form-urlencoded`&&r.formData?ii(r.formData):r.formData}return new Request(i,a)}function ri(e,t){let n=new URL(e.url),r=typeof t==`string`?ae(t):t;if(n.pathname=r.pathname||`/`,r.search){let e=new URLSearchParams(r.search),t=e.getAll(`index`);e.delete(`index`);for(let n of t.filter(Boolean))e.append(`index`,n);n.search=e.size?`?${e.toString()}`:``}else n.search=``;return n.hash=r.hash||``,n}function ii(e){let t=new URLSearchParams;for(let[n,r]of e.entries())t.append(n,typeof r==`string`?r:r.name);return t}function ai(e){let t=new FormData;for(let[n,r]of e.entries())t.append(n,r);return t}function oi(e,t,n,r=!1,i=!1){let a={},o=null,s,c=!1,l={},u=n&&_i(n[1])?n[1].error:void 0;return e.forEach(n=>{if(!(n.route.id in t))return;let d=n.route.id,f=t[d];if(A(!vi(f),`Cannot handle redirect results in processLoaderData`),_i(f)){let t=f.error;if(u!==void 0&&(t=u,u=void 0),o||={},i)o[d]=t;else{let n=ui(e,d);o[n.route.id]??(o[n.route.id]=t)}r||(a[d]=wn),c||(c=!0,s=nn(f.error)?f.error.status:500),f.headers&&(l[d]=f.headers)}else a[d]=f.data,f.statusCode&&f.statusCode!==200&&!c&&(s=f.statusCode),f.headers&&(l[d]=f.headers)}),u!==void 0&&n&&(o={[n[0]]:u},n[2]&&(a[n[2]]=void 0)),{loaderData:a,errors:o,statusCode:s||200,loaderHeaders:l}}function si(e,t,n,r,i,a,o){let{loaderData:s,errors:c}=oi(t,n,r);return i.filter(e=>!e.matches||e.matches.some(e=>e.shouldLoad)).forEach(t=>{let{key:n,match:r,controller:i}=t;if(i&&i.signal.aborted)return;let s=a[n];if(A(s,`Did not find corresponding fetcher result`),_i(s)){let t=ui(e.matches,r?.route.id);c&&c[t.route.id]||(c={...c,[t.route.id]:s.error}),o.delete(n)}else if(vi(s))A(!1,`Unhandled fetcher revalidation redirect`);else{let e=ea(s.data);o.set(n,e)}}),{loaderData:s,errors:c}}function ci(e,t,n,r){let i=Object.entries(t).filter(([,e])=>e!==wn).reduce((e,[t,n])=>(e[t]=n,e),{});for(let a of n){let n=a.route.id;if(!t.hasOwnProperty(n)&&e.hasOwnProperty(n)&&a.route.loader&&(i[n]=e[n]),r&&r.hasOwnProperty(n))break}return i}function li(e){return e?_i(e[1])?{actionData:{}}:{actionData:{[e[0]]:e[1].data}}:{}}function ui(e,t){return(t?e.slice(0,e.findIndex(e=>e.route.id===t)+1):[...e]).reverse().find(e=>e.route.hasErrorBoundary===!0)||e[0]}function di(e){let t=e.length===1?e[0]:e.find(e=>e.index||!e.path||e.path===`/`)||{id:`__shim-error-route__`};return{matches:[{params:{},pathname:``,pathnameBase:``,route:t}],route:t}}function fi(e,{pathname:t,routeId:n,method:r,type:i,message:a}={}){let o=`Unknown Server Error`,s=`Unknown @remix-run/router error`;return e===400?(o=`Bad Request`,r&&t&&n?s=`You made a ${r} request to "${t}" but did not provide a \`loader\` for route "${n}", so there is no way to handle the request.`:i===`invalid-body`&&(s=`Unable to encode submission body`)):e===403?(o=`Forbidden`,s=`Route "${n}" does not match URL "${t}"`):e===404?(o=`Not Found`,s=`No route matches URL "${t}"`):e===405&&(o=`Method Not Allowed`,r&&t&&n?s=`You made a ${r.toUpperCase()} request to "${t}" but did not provide an \`action\` for route "${n}", so there is no way to handle the request.`:r&&(s=`Invalid request method "${r.toUpperCase()}"`)),new tn(e||500,o,Error(s),!0)}function pi(e){let t=Object.entries(e);for(let e=t.length-1;e>=0;e--){let[n,r]=t[e];if(vi(r))return{key:n,result:r}}}function mi(e){return ie({...typeof e==`string`?ae(e):e,hash:``})}function hi(e){return typeof e==`object`&&!!e&&Object.entries(e).every(([e,t])=>typeof e==`string`&&typeof t==`object`&&!!t&&`type`in t&&`result`in t&&(t.type===`data`||t.type===`error`))}function gi(e){return bi(e.result)&&_n.has(e.result.status)}function _i(e){return e.type===`error`}function vi(e){return(e&&e.type)===`redirect`}function yi(e){return typeof e==`object`&&!!e&&`type`in e&&`data`in e&&`init`in e&&e.type===`DataWithResponseInit`}function bi(e){return e!=null&&typeof e.status==`number`&&typeof e.statusText==`string`&&typeof e.headers==`object`&&e.body!==void 0}function xi(e){return mn.has(e.toUpperCase())}function Si(e){return new URLSearchParams(e).getAll(`index`).some(e=>e===``)}function Ci(e,t){let n=typeof t==`string`?ae(t).search:t.search;if(e[e.length-1].route.index&&Si(n||``))return e[e.length-1];let r=vt(e);return r[r.length-1]}function wi(e){let{formMethod:t,formAction:n,formEncType:r,text:i,formData:a,json:o}=e;if(t&&n&&r){if(i!=null)return{formMethod:t,formAction:n,formEncType:r,formData:void 0,json:void 0,text:i};if(a!=null)return{formMethod:t,formAction:n,formEncType:r,formData:a,json:void 0,text:void 0};if(o!==void 0)return{formMethod:t,formAction:n,formEncType:r,formData:void 0,json:o,text:void 0}}}function Ti(e,t,n,r){return r?{state:`loading`,location:e,matches:t,historyAction:n,formMethod:r.formMethod,formAction:r.formAction,formEncType:r.formEncType,formData:r.formData,json:r.json,text:r.text}:{state:`loading`,location:e,matches:t,historyAction:n,formMethod:void 0,formAction:void 0,formEncType:void 0,formData:void 0,json:void 0,text:void 0}}function Ei(e,t){return e?{state:`loading`,formMethod:e.formMethod,formAction:e.formAction,formEncType:e.formEncType,formData:e.formData,json:e.json,text:e.text,data:t}:{state:`loading`,formMethod:void 0,formAction:void 0,formEncType:void 0,formData:void 0,json:void 0,text:void 0,data:t}}function ea(e){return{state:`idle`,formMethod:void 0,formAction:void 0,formEncType:void 0,formData:void 0,json:void 0,text:void 0,data:e}}function ta(){let e,t,n=new Promise((r,i)=>{e=async e=>{r(e);try{await n}catch{}},t=async e=>{i(e);try{await n}catch{}}});return{promise:n,resolve:e,reject:t}}var na=b.createContext(null);na.displayName=`DataRouter`;var ra=b.createContext(null);ra.displayName=`DataRouterState`;var ia=b.createContext(!1);function aa(){return b.useContext(ia)}var oa=b.createContext({isTransitioning:!1});oa.displayName=`ViewTransition`;var sa=b.createContext(new Map);sa.displayName=`Fetchers`;var ca=b.createContext(null);ca.displayName=`Await`;var la=b.createContext(null);la.displayName=`Navigation`;var ua=b.createContext(null);ua.displayName=`Location`;var da=b.createContext({outlet:null,matches:[],isDataRoute:!1});da.displayName=`Route`;var fa=b.createContext(null);fa.displayName=`RouteError`;var pa=`REACT_ROUTER_ERROR`,ma=`REDIRECT`,ha=`ROUTE_ERROR_RESPONSE`;function ga(e,{relative:t}={}){A(_a(),`useHref() may be used only in the context of a <Router> component.`);let{basename:n,navigator:r}=b.useContext(la),{hash:i,pathname:a,search:o}=wa(e,{relative:t}),s=a;return n!==`/`&&(s=a===`/`?n:St([n,a])),r.createHref({pathname:s,search:o,hash:i})}function _a(){return b.useContext(ua)!=null}function va(){return A(_a(),`useLocation() may be used only in the context of a <Router> component.`),b.useContext(ua).location}var ya=`You should call navigate() in a React.useEffect(), not when your component is first rendered.`;function ba(e){b.useContext(la).static||b.useLayoutEffect(e)}function xa(){let{isDataRoute:e}=b.useContext(da);return e?function(){let{router:e}=function(e){let t=b.useContext(na);return A(t,io(e)),t}(`useNavigate`),t=ao(`useNavigate`),n=b.useRef(!1);return ba(()=>{n.current=!0}),b.useCallback(async(r,i={})=>{j(n.current,ya),n.current&&(typeof r==`number`?await e.navigate(r):await e.navigate(r,{fromRouteId:t,...i}))},[e,t])}():function(){A(_a(),`useNavigate() may be used only in the context of a <Router> component.`);let e=b.useContext(na),{basename:t,navigator:n}=b.useContext(la),{matches:r}=b.useContext(da),{pathname:i}=va(),a=JSON.stringify(yt(r)),o=b.useRef(!1);return ba(()=>{o.current=!0}),b.useCallback((r,s={})=>{if(j(o.current,ya),!o.current)return;if(typeof r==`number`){n.go(r);return}let c=bt(r,JSON.parse(a),i,s.relative===`path`);e==null&&t!==`/`&&(c.pathname=c.pathname===`/`?t:St([t,c.pathname])),he(typeof r==`string`?r:ie(r),n.createHref(c),le(n),`reject`),(s.replace?n.replace:n.push)(c,s.state,s)},[t,n,a,i,e])}()}var Sa=b.createContext(null);function Ca(){let{matches:e}=b.useContext(da);return e[e.length-1]?.params??{}}function wa(e,{relative:t}={}){let{matches:n}=b.useContext(da),{pathname:r}=va(),i=JSON.stringify(yt(n));return b.useMemo(()=>bt(e,JSON.parse(i),r,t===`path`),[e,i,r,t])}var Ta=b.createElement(function(){let e=oo(),t=nn(e)?`${e.status} ${e.statusText}`:e instanceof Error?e.message:JSON.stringify(e),n=e instanceof Error?e.stack:null,r=`rgba(200,200,200, 0.5)`,i={padding:`0.5rem`,backgroundColor:r},a={padding:`2px 4px`,backgroundColor:r},o=null;return console.error(`Error handled by React Router default ErrorBoundary:`,e),o=b.createElement(b.Fragment,null,b.createElement(`p`,null,`💿 Hey developer 👋`),b.createElement(`p`,null,`You can provide a way better UX than this when your app throws errors by providing your own `,b.createElement(`code`,{style:a},`ErrorBoundary`),` or`,` `,b.createElement(`code`,{style:a},`errorElement`),` prop on your route.`)),b.createElement(b.Fragment,null,b.createElement(`h2`,null,`Unexpected Application Error!`),b.createElement(`h3`,{style:{fontStyle:`italic`}},t),n?b.createElement(`pre`,{style:i},n):null,o)},null),Ea=class extends b.Component{constructor(e){super(e),this.state={location:e.location,revalidation:e.revalidation,error:e.error}}static getDerivedStateFromError(e){return{error:e}}static getDerivedStateFromProps(e,t){return t.location!==e.location||t.revalidation!==`idle`&&e.revalidation===`idle`?{error:e.error,location:e.location,revalidation:e.revalidation}:{error:e.error===void 0?t.error:e.error,location:t.location,revalidation:e.revalidation||t.revalidation}}componentDidCatch(e,t){this.props.onError?this.props.onError(e,t):console.error(`React Router caught the following error during render`,e)}render(){let e=this.state.error;if(this.context&&typeof e==`object`&&e&&`digest`in e&&typeof e.digest==`string`){let t=function(e){if(e.startsWith(`${pa}:${ha}:{`))try{let t=JSON.parse(e.slice(40));if(typeof t==`object`&&t&&typeof t.status==`number`&&typeof t.statusText==`string`)return new tn(t.status,t.statusText,t.data)}catch{}}(e.digest);t&&(e=t)}let t=e===void 0?this.props.children:b.createElement(da.Provider,{value:this.props.routeContext},b.createElement(fa.Provider,{value:e,children:this.props.component}));return this.context?b.createElement(to,{error:e},t):t}};Ea.contextType=ia;var eo=new WeakMap;function to({children:e,error:t}){let{basename:n,navigator:r}=b.useContext(la);if(typeof t==`object`&&t&&`digest`in t&&typeof t.digest==`string`){let e=function(e){if(e.startsWith(`${pa}:${ma}:{`))try{let t=JSON.parse(e.slice(28));if(typeof t==`object`&&t&&typeof t.status==`number`&&typeof t.statusText==`string`&&typeof t.location==`string`&&typeof t.reloadDocument==`boolean`&&typeof t.replace==`boolean`)return t}catch{}}(t.digest);if(e){let i=eo.get(t);if(i)throw i;let a=on(e.location,n),o=a.absoluteURL||a.to;if(he(e.location,o,le(r),`allow-explicit`),ei(o))throw Error(`Invalid redirect location`);if(an&&!eo.get(t)){if(a.isExternal||e.reloadDocument)window.location.href=o;else{let n=Promise.resolve().then(()=>window.__reactRouterDataRouter.navigate(a.to,{replace:e.replace}));throw eo.set(t,n),n}}return b.createElement(`meta`,{httpEquiv:`refresh`,content:`0;url=${o}`})}}return e}function no({routeContext:e,match:t,children:n}){let r=b.useContext(na);return r&&r.static&&r.staticContext&&(t.route.errorElement||t.route.ErrorBoundary)&&(r.staticContext._deepestRenderedBoundaryId=t.route.id),b.createElement(da.Provider,{value:e},n)}function ro(e,t=[],n){let r=n?.state;if(e==null){if(!r)return null;if(r.errors)e=r.matches;else if(t.length===0&&!r.initialized&&r.matches.length>0)e=r.matches;else return null}let i=e,a=r?.errors;if(a!=null){let e=i.findIndex(e=>e.route.id&&a?.[e.route.id]!==void 0);A(e>=0,`Could not find a matching route for errors on route IDs: ${Object.keys(a).join(`,`)}`),i=i.slice(0,Math.min(i.length,e+1))}let o=!1,s=-1;if(n&&r){o=r.renderFallback;for(let e=0;e<i.length;e++){let t=i[e];if((t.route.HydrateFallback||t.route.hydrateFallbackElement)&&(s=e),t.route.id){let{loaderData:e,errors:a}=r,c=t.route.loader&&!e.hasOwnProperty(t.route.id)&&(!a||a[t.route.id]===void 0);if(t.route.lazy||c){n.isStatic&&(o=!0),i=s>=0?i.slice(0,s+1):[i[0]];break}}}}let c=n?.onError,l=r&&c?(e,t)=>{c(e,{location:r.location,params:r.matches?.[0]?.params??{},pattern:rn(r.matches),errorInfo:t})}:void 0;return i.reduceRight((e,n,c)=>{let u,d=!1,f=null,p=null;r&&(u=a&&n.route.id?a[n.route.id]:void 0,f=n.route.errorElement||Ta,o&&(s<0&&c===0?(co(`route-fallback`,!1,"No `HydrateFallback` element provided to render during initial hydration"),d=!0,p=null):s===c&&(d=!0,p=n.route.hydrateFallbackElement||null)));let m=t.concat(i.slice(0,c+1)),h=()=>{let t;return t=u?f:d?p:n.route.Component?b.createElement(n.route.Component,null):n.route.element?n.route.element:e,b.createElement(no,{match:n,routeContext:{outlet:e,matches:m,isDataRoute:r!=null},children:t})};return r&&(n.route.ErrorBoundary||n.route.errorElement||c===0)?b.createElement(Ea,{location:r.location,revalidation:r.revalidation,component:f,error:u,children:h(),routeContext:{outlet:null,matches:m,isDataRoute:!0},onError:l}):h()},null)}function io(e){return`${e} must be used within a data router.  See https://reactrouter.com/en/main/routers/picking-a-router.`}function ao(e){let t=function(e){let t=b.useContext(da);return A(t,io(e)),t}(e),n=t.matches[t.matches.length-1];return A(n.route.id,`${e} can only be used on routes that contain a unique "id"`),n.route.id}function oo(){let e=b.useContext(fa),t=function(e){let t=b.useContext(ra);return A(t,io(e)),t}(`useRouteError`),n=ao(`useRouteError`);return e===void 0?t.errors?.[n]:e}var so={};function co(e,t,n){!t&&!so[e]&&(so[e]=!0,j(!1,n))}var lo={};function uo(e,t){!e&&!lo[t]&&(lo[t]=!0,console.warn(t))}var fo=b.useOptimistic,po=()=>void 0;function mo(e){let t={hasErrorBoundary:e.hasErrorBoundary||e.ErrorBoundary!=null||e.errorElement!=null};return e.Component&&(e.element&&j(!1,"You should not include both `Component` and `element` on your route - `Component` will be used."),Object.assign(t,{element:b.createElement(e.Component),Component:void 0})),e.HydrateFallback&&(e.hydrateFallbackElement&&j(!1,"You should not include both `HydrateFallback` and `hydrateFallbackElement` on your route - `HydrateFallback` will be used."),Object.assign(t,{hydrateFallbackElement:b.createElement(e.HydrateFallback),HydrateFallback:void 0})),e.ErrorBoundary&&(e.errorElement&&j(!1,"You should not include both `ErrorBoundary` and `errorElement` on your route - `ErrorBoundary` will be used."),Object.assign(t,{errorElement:b.createElement(e.ErrorBoundary),ErrorBoundary:void 0})),t}var ho=[`HydrateFallback`,`hydrateFallbackElement`],go=class{constructor(){this.status=`pending`,this.promise=new Promise((e,t)=>{this.resolve=t=>{this.status===`pending`&&(this.status=`resolved`,e(t))},this.reject=e=>{this.status===`pending`&&(this.status=`rejected`,t(e))}})}};function _o({router:e,flushSync:t,onError:n,useTransitions:r}){var i;r=aa()||r;let[a,o]=b.useState(e.state),[s,c]=(i=a,fo?fo(i):[i,po]),[l,u]=b.useState(),[d,f]=b.useState({isTransitioning:!1}),[p,m]=b.useState(),[h,g]=b.useState(),[_,v]=b.useState(),y=b.useRef(new Map),x=b.useCallback((i,{deletedFetchers:a,newErrors:s,flushSync:l,viewTransitionOpts:d})=>{s&&n&&Object.values(s).forEach(e=>n(e,{location:i.location,params:i.matches[0]?.params??{},pattern:rn(i.matches)})),i.fetchers.forEach((e,t)=>{e.data!==void 0&&y.current.set(t,e.data)}),a.forEach(e=>y.current.delete(e)),uo(l===!1||t!=null,'You provided the `flushSync` option to a router update, but you are not using the `<RouterProvider>` from `react-router/dom` so `ReactDOM.flushSync()` is unavailable.  Please update your app to `import { RouterProvider } from "react-router/dom"` and ensure you have `react-dom` installed as a dependency to use the `flushSync` option.');let _=e.window!=null&&e.window.document!=null&&typeof e.window.document.startViewTransition==`function`;if(uo(d==null||_,"You provided the `viewTransition` option to a router update, but you do not appear to be running in a DOM environment as `window.startViewTransition` is not available."),!d||!_)t&&l?t(()=>o(i)):r===!1?o(i):b.startTransition(()=>{r===!0&&c(e=>vo(e,i)),o(i)});else if(t&&l){t(()=>{h&&(p?.resolve(),h.skipTransition()),f({isTransitioning:!0,flushSync:!0,currentLocation:d.currentLocation,nextLocation:d.nextLocation})});let n=e.window.document.startViewTransition(()=>{t(()=>o(i))});n.finished.finally(()=>{t(()=>{m(void 0),g(void 0),u(void 0),f({isTransitioning:!1})})}),t(()=>g(n))}else h?(p?.resolve(),h.skipTransition(),v({state:i,currentLocation:d.currentLocation,nextLocation:d.nextLocation})):(u(i),f({isTransitioning:!0,flushSync:!1,currentLocation:d.currentLocation,nextLocation:d.nextLocation}))},[e.window,t,h,p,r,c,n]);b.useLayoutEffect(()=>e.subscribe(x),[e,x]),b.useEffect(()=>{d.isTransitioning&&!d.flushSync&&m(new go)},[d]),b.useEffect(()=>{if(p&&l&&e.window){let t=l,n=p.promise,i=e.window.document.startViewTransition(async()=>{r===!1?o(t):b.startTransition(()=>{r===!0&&c(e=>vo(e,t)),o(t)}),await n});i.finished.finally(()=>{m(void 0),g(void 0),u(void 0),f({isTransitioning:!1})}),g(i)}},[l,p,e.window,r,c]),b.useEffect(()=>{p&&l&&s.location.key===l.location.key&&p.resolve()},[p,h,s.location,l]),b.useEffect(()=>{!d.isTransitioning&&_&&(u(_.state),f({isTransitioning:!0,flushSync:!1,currentLocation:_.currentLocation,nextLocation:_.nextLocation}),v(void 0))},[d.isTransitioning,_]);let S=b.useMemo(()=>({createHref:e.createHref,createURL:e.createURL,encodeLocation:e.encodeLocation,go:t=>e.navigate(t),push:(t,n,r)=>e.navigate(t,{state:n,preventScrollReset:r?.preventScrollReset}),replace:(t,n,r)=>e.navigate(t,{replace:!0,state:n,preventScrollReset:r?.preventScrollReset})}),[e]),C=e.basename||`/`,w=b.useMemo(()=>({router:e,navigator:S,static:!1,basename:C,onError:n}),[e,S,C,n]);return b.createElement(b.Fragment,null,b.createElement(na.Provider,{value:w},b.createElement(ra.Provider,{value:s},b.createElement(sa.Provider,{value:y.current},b.createElement(oa.Provider,{value:d},b.createElement(So,{basename:C,location:s.location,navigationType:s.historyAction,navigator:S,useTransitions:r},b.createElement(yo,{routes:e.routes,manifest:e.manifest,future:e.future,state:s,isStatic:!1,onError:n})))))),null)}function vo(e,t){return{...e,navigation:t.navigation.state===`idle`?e.navigation:t.navigation,revalidation:t.revalidation===`idle`?e.revalidation:t.revalidation,actionData:t.navigation.state===`submitting`?e.actionData:t.actionData,fetchers:t.fetchers}}var yo=b.memo(function({routes:e,manifest:t,future:n,state:r,isStatic:i,onError:a}){return function(e,t,n){A(_a(),`useRoutes() may be used only in the context of a <Router> component.`);let{navigator:r}=b.useContext(la),{matches:i}=b.useContext(da),a=i[i.length-1],o=a?a.params:{},s=a?a.pathname:`/`,c=a?a.pathnameBase:`/`,l=a&&a.route;{let e=l&&l.path||``;co(s,!l||e.endsWith(`*`)||e.endsWith(`*?`),`You rendered descendant <Routes> (or called \`useRoutes()\`) at "${s}" (under <Route path="${e}">) but the parent route path has no trailing "*". This means if you navigate deeper, the parent won't match anymore and therefore the child routes will never render.

Please change the parent <Route path="${e}"> to <Route path="${e===`/`?`*`:`${e}/*`}">.`)}let u=va(),d;d=u;let f=d.pathname||`/`,p=f;if(c!==`/`){let e=c.replace(/^\//,``).split(`/`);p=`/`+f.replace(/^\//,``).split(`/`).slice(e.length).join(`/`)}let m=n&&n.state.matches.length?n.state.matches.map(e=>Object.assign(e,{route:n.manifest[e.route.id]||e.route})):P(e,{pathname:p});return j(l||m!=null,`No routes matched location "${d.pathname}${d.search}${d.hash}" `),j(m==null||m[m.length-1].route.element!==void 0||m[m.length-1].route.Component!==void 0||m[m.length-1].route.lazy!==void 0,`Matched leaf route at location "${d.pathname}${d.search}${d.hash}" does not have an element or Component. This means it will render an <Outlet /> with a null value by default resulting in an "empty" page.`),ro(m&&m.map(e=>Object.assign({},e,{params:Object.assign({},o,e.params),pathname:St([c,r.encodeLocation?r.encodeLocation(e.pathname.replace(/%/g,`%25`).replace(/\?/g,`%3F`).replace(/#/g,`%23`)).pathname:e.pathname]),pathnameBase:e.pathnameBase===`/`?c:St([c,r.encodeLocation?r.encodeLocation(e.pathnameBase.replace(/%/g,`%25`).replace(/\?/g,`%3F`).replace(/#/g,`%23`)).pathname:e.pathnameBase])})),i,n)}(e,void 0,{manifest:t,state:r,isStatic:i,onError:a,future:n})});function bo({to:e,replace:t,state:n,relative:r}){A(_a(),`<Navigate> may be used only in the context of a <Router> component.`);let{static:i,navigator:a}=b.useContext(la);j(!i,`<Navigate> must not be used on the initial render in a <StaticRouter>. This is a no-op, but you should modify your code so the <Navigate> is only ever rendered in response to some user interaction or state change.`);let{matches:o}=b.useContext(da),{pathname:s}=va(),c=xa(),l=bt(e,yt(o),s,r===`path`);he(typeof e==`string`?e:ie(e),a.createHref(l),le(a),`reject`);let u=JSON.stringify(l);return b.useEffect(()=>{c(JSON.parse(u),{replace:t,state:n,relative:r})},[c,u,r,t,n]),null}function xo(e){return function(e){let t=b.useContext(da).outlet;return b.useMemo(()=>t&&b.createElement(Sa.Provider,{value:e},t),[t,e])}(e.context)}function So({basename:e=`/`,children:t=null,location:n,navigationType:r=`POP`,navigator:i,static:a=!1,useTransitions:o}){A(!_a(),`You cannot render a <Router> inside another <Router>. You should never have more than one in your app.`);let s=e.replace(/^\/*/,`/`),c=b.useMemo(()=>({basename:s,navigator:i,static:a,useTransitions:o,future:{}}),[s,i,a,o]);typeof n==`string`&&(n=ae(n));let{pathname:l=`/`,search:u=``,hash:d=``,state:f=null,key:p=`default`,mask:m}=n,h=b.useMemo(()=>{let e=ft(l,s);return e==null?null:{location:{pathname:e,search:u,hash:d,state:f,key:p,mask:m},navigationType:r}},[s,l,u,d,f,p,r,m]);return j(h!=null,`<Router basename="${s}"> is not able to match the URL "${l}${u}${d}" because it does not start with the basename, so the <Router> won't render anything.`),h==null?null:b.createElement(la.Provider,{value:c},b.createElement(ua.Provider,{children:t,value:h}))}b.Component;var Co=`get`,wo=`application/x-www-form-urlencoded`;function To(e){return typeof HTMLElement<`u`&&e instanceof HTMLElement}function Eo(e=``){return new URLSearchParams(typeof e==`string`||Array.isArray(e)||e instanceof URLSearchParams?e:Object.keys(e).reduce((t,n)=>{let r=e[n];return t.concat(Array.isArray(r)?r.map(e=>[n,e]):[[n,r]])},[]))}var es=null,ts=new Set([`application/x-www-form-urlencoded`,`multipart/form-data`,`text/plain`]);function ns(e){return e!=null&&!ts.has(e)?(j(!1,`"${e}" is not a valid \`encType\` for \`<Form>\`/\`<fetcher.Form>\` and will default to "${wo}"`),null):e}Object.getOwnPropertyNames(Object.prototype).sort().join(`\0`);function rs(e,t){if(e===!1||e==null)throw Error(t)}function is(e,t,n,r){let i=typeof e==`string`?new URL(e,typeof window>`u`?`server://singlefetch/`:window.location.origin):e;return i.pathname=n?i.pathname.endsWith(`/`)?`${i.pathname}_.${r}`:`${i.pathname}.${r}`:i.pathname===`/`?`_root.${r}`:t&&ft(i.pathname,t)===`/`?`${Ct(t)}/_root.${r}`:`${Ct(i.pathname)}.${r}`,i}async function as(e,t){if(e.id in t)return t[e.id];try{let n=await import(e.module);return t[e.id]=n,n}catch(t){return console.error(`Error loading route module \`${e.module}\`, reloading page...`),console.error(t),window.__reactRouterContext&&window.__reactRouterContext.isSpaMode,window.location.reload(),new Promise(()=>{})}}function os(e){return e==null?!1:e.href==null?e.rel===`preload`&&typeof e.imageSrcSet==`string`&&typeof e.imageSizes==`string`:typeof e.rel==`string`&&typeof e.href==`string`}async function ss(e,t,n){return function(e,t){let n=new Set;return e.reduce((e,t)=>{let r=JSON.stringify(function(e){let t={},n=Object.keys(e).sort();for(let r of n)t[r]=e[r];return t}(t));return n.has(r)||(n.add(r),e.push({key:r,link:t})),e},[])}((await Promise.all(e.map(async e=>{let r=t.routes[e.route.id];if(r){let e=await as(r,n);return e.links?e.links():[]}return[]}))).flat(1).filter(os).filter(e=>e.rel===`stylesheet`||e.rel===`preload`).map(e=>e.rel===`stylesheet`?{...e,rel:`prefetch`,as:`style`}:{...e,rel:`prefetch`}))}function cs(e,t,n,r,i,a){let o=(e,t)=>!n[t]||e.route.id!==n[t].route.id,s=(e,t)=>n[t].pathname!==e.pathname||n[t].route.path?.endsWith(`*`)&&n[t].params[`*`]!==e.params[`*`];return a===`assets`?t.filter((e,t)=>o(e,t)||s(e,t)):a===`data`?t.filter((t,a)=>{let c=r.routes[t.route.id];if(!c||!c.hasLoader)return!1;if(o(t,a)||s(t,a))return!0;if(t.route.shouldRevalidate){let r=t.route.shouldRevalidate({currentUrl:new URL(i.pathname+i.search+i.hash,window.origin),currentParams:n[0]?.params||{},nextUrl:new URL(e,window.origin),nextParams:t.params,defaultShouldRevalidate:!0});if(typeof r==`boolean`)return r}return!0}):[]}function ls(e,t,{includeHydrateFallback:n}={}){return function(e){return[...new Set(e)]}(e.map(e=>{let r=t.routes[e.route.id];if(!r)return[];let i=[r.module];return r.clientActionModule&&(i=i.concat(r.clientActionModule)),r.clientLoaderModule&&(i=i.concat(r.clientLoaderModule)),n&&r.hydrateFallbackModule&&(i=i.concat(r.hydrateFallbackModule)),r.imports&&(i=i.concat(r.imports)),i}).flat(1))}function us(){let e=b.useContext(na);return rs(e,`You must render this element inside a <DataRouterContext.Provider> element`),e}var ds=b.createContext(void 0);function fs(){let e=b.useContext(ds);return rs(e,`You must render this element inside a <HydratedRouter> element`),e}function ps(e,t){return n=>{e&&e(n),n.defaultPrevented||t(n)}}function ms({page:e,...t}){let n=aa(),{nonce:r}=fs(),{router:i}=us(),a=b.useMemo(()=>P(i.routes,e,i.basename),[i.routes,e,i.basename]);return a?(t.nonce==null&&r&&(t={...t,nonce:r}),n?b.createElement(hs,{page:e,matches:a,...t}):b.createElement(gs,{page:e,matches:a,...t})):null}function hs({page:e,matches:t,...n}){let r=va(),{future:i}=fs(),{basename:a}=us(),o=b.useMemo(()=>{if(e===r.pathname+r.search+r.hash)return[];let n=is(e,a,i.v8_trailingSlashAwareDataRequests,`rsc`),o=!1,s=[];for(let e of t)typeof e.route.shouldRevalidate==`function`?o=!0:s.push(e.route.id);return o&&s.length>0&&n.searchParams.set(`_routes`,s.join(`,`)),[n.pathname+n.search]},[a,i.v8_trailingSlashAwareDataRequests,e,r,t]);return b.createElement(b.Fragment,null,o.map(e=>b.createElement(`link`,{key:e,rel:`prefetch`,as:`fetch`,href:e,...n})))}function gs({page:e,matches:t,...n}){let r=va(),{future:i,manifest:a,routeModules:o}=fs(),{basename:s}=us(),{loaderData:c,matches:l}=function(){let e=b.useContext(ra);return rs(e,`You must render this element inside a <DataRouterStateContext.Provider> element`),e}(),u=b.useMemo(()=>cs(e,t,l,a,r,`data`),[e,t,l,a,r]),d=b.useMemo(()=>cs(e,t,l,a,r,`assets`),[e,t,l,a,r]),f=b.useMemo(()=>{if(e===r.pathname+r.search+r.hash)return[];let n=new Set,l=!1;if(t.forEach(e=>{let t=a.routes[e.route.id];t&&t.hasLoader&&(!u.some(t=>t.route.id===e.route.id)&&e.route.id in c&&o[e.route.id]?.shouldRevalidate||t.hasClientLoader?l=!0:n.add(e.route.id))}),n.size===0)return[];let d=is(e,s,i.v8_trailingSlashAwareDataRequests,`data`);return l&&n.size>0&&d.searchParams.set(`_routes`,t.filter(e=>n.has(e.route.id)).map(e=>e.route.id).join(`,`)),[d.pathname+d.search]},[s,i.v8_trailingSlashAwareDataRequests,c,r,a,u,t,e,o]),p=b.useMemo(()=>ls(d,a),[d,a]),m=function(e){let{manifest:t,routeModules:n}=fs(),[r,i]=b.useState([]);return b.useEffect(()=>{let r=!1;return ss(e,t,n).then(e=>{r||i(e)}),()=>{r=!0}},[e,t,n]),r}(d);return b.createElement(b.Fragment,null,f.map(e=>b.createElement(`link`,{key:e,rel:`prefetch`,as:`fetch`,href:e,...n})),p.map(e=>b.createElement(`link`,{key:e,rel:`modulepreload`,href:e,...n})),m.map(({key:e,link:t})=>b.createElement(`link`,{key:e,nonce:n.nonce,...t,crossOrigin:t.crossOrigin??n.crossOrigin})))}function _s(...e){return t=>{e.forEach(e=>{typeof e==`function`?e(t):e!=null&&(e.current=t)})}}ds.displayName=`FrameworkContext`,b.Component;var vs=typeof window<`u`&&window.document!==void 0&&window.document.createElement!==void 0;try{vs&&(window.__reactRouterVersion=`7.18.8`)}catch{}function ys(e,t){return function(e){let t=e.window?e.window:typeof window<`u`?window:void 0,n=t!==void 0&&t.document!==void 0&&t.document.createElement!==void 0;A(e.routes.length>0,`You must provide a non-empty routes array to createRouter`);let r=e.hydrationRouteProperties||[],i=e.mapRouteProperties||Sn,a=i;if(e.instrumentations){let t=e.instrumentations;a=e=>({...i(e),...function(e,t){let n={lazy:[],"lazy.loader":[],"lazy.action":[],"lazy.middleware":[],middleware:[],loader:[],action:[]};e.forEach(e=>e({id:t.id,index:t.index,path:t.path,instrument(e){let t=Object.keys(n);for(let r of t)e[r]&&n[r].push(e[r])}}));let r={};if(typeof t.lazy==`function`&&n.lazy.length>0){let e=cn(n.lazy,t.lazy,()=>void 0);e&&(r.lazy=e)}if(typeof t.lazy==`object`){let e=t.lazy;[`middleware`,`loader`,`action`].forEach(t=>{let i=e[t],a=n[`lazy.${t}`];if(typeof i==`function`&&a.length>0){let e=cn(a,i,()=>void 0);e&&(r.lazy=Object.assign(r.lazy||{},{[t]:e}))}})}return[`loader`,`action`].forEach(e=>{let i=t[e];if(typeof i==`function`&&n[e].length>0){let t=i[sn]??i,a=cn(n[e],t,(...e)=>un(e[0]));a&&(e===`loader`&&t.hydrate===!0&&(a.hydrate=!0),a[sn]=t,r[e]=a)}}),t.middleware&&t.middleware.length>0&&n.middleware.length>0&&(r.middleware=t.middleware.map(e=>{let t=e[sn]??e,r=cn(n.middleware,t,(...e)=>un(e[0]));return r?(r[sn]=t,r):e})),r}(t.map(e=>e.route).filter(Boolean),e)})}let o={},s=new nr(be(e.routes,a,void 0,o)),c=e.basename||`/`;c.startsWith(`/`)||(c=`/${c}`);let l=e.dataStrategy||hr,u={...e.future},d=null,f=new Set,p=null,m=null,h=null,g=null,_=e.hydrationData!=null,v=Se(s.activeRoutes,e.history.location,c,!1,s.branches),y=!1,b=null,x,S;if(v==null&&!e.patchRoutesOnNavigation){let t=fi(404,{pathname:e.history.location.pathname}),{matches:n,route:r}=di(s.activeRoutes);x=!0,S=!x,v=n,b={[r.id]:t}}else if(v&&!e.hydrationData&&Ct(v,s.activeRoutes,e.history.location.pathname).active&&(v=null),!v){x=!1,S=!x,v=[];let t=Ct(null,s.activeRoutes,e.history.location.pathname);t.active&&t.matches&&(y=!0,v=t.matches)}else if(v.some(e=>e.route.lazy))x=!1,S=!x;else if(!v.some(e=>or(e.route)))x=!0,S=!x;else{let t=e.hydrationData?e.hydrationData.loaderData:null,n=e.hydrationData?e.hydrationData.errors:null,r=v;if(n){let e=v.findIndex(e=>n[e.route.id]!==void 0);r=r.slice(0,e+1)}S=!1,x=!0,r.forEach(e=>{let r=sr(e.route,t,n);S||=r.renderFallback,x&&=!r.shouldLoad})}let C,w={historyAction:e.history.action,location:e.history.location,matches:v,initialized:x,renderFallback:S,navigation:yn,restoreScrollPosition:e.hydrationData==null&&null,preventScrollReset:!1,revalidation:`idle`,loaderData:e.hydrationData&&e.hydrationData.loaderData||{},actionData:e.hydrationData&&e.hydrationData.actionData||null,errors:e.hydrationData&&e.hydrationData.errors||b,fetchers:new Map,blockers:new Map},T=`POP`,E=null,D=!1,O,te=!1,k=new Map,ne=null,oe=!1,ce=!1,le=new Set,ue=new Map,de=0,fe=-1,pe=new Map,me=new Set,ge=new Map,M=new Map,_e=new Set,ve=new Map,ye,xe=null;function P(e,t={}){e.matches&&=e.matches.map(e=>{let t=o[e.route.id],n=e.route;return n.element!==t.element||n.errorElement!==t.errorElement||n.hydrateFallbackElement!==t.hydrateFallbackElement?{...e,route:t}:e}),w={...w,...e};let n=[],r=[];w.fetchers.forEach((e,t)=>{e.state===`idle`&&(_e.has(t)?n.push(t):r.push(t))}),_e.forEach(e=>{!w.fetchers.has(e)&&!ue.has(e)&&n.push(e)}),f.size===0&&(p={newErrors:e.errors??null}),[...f].forEach(r=>r(w,{deletedFetchers:n,newErrors:e.errors??null,viewTransitionOpts:t.viewTransitionOpts,flushSync:t.flushSync===!0})),n.forEach(e=>ut(w.fetchers,e)),r.forEach(e=>w.fetchers.delete(e))}function Ce(t,n,{flushSync:r}={}){let i=w.actionData!=null&&w.navigation.formMethod!=null&&xi(w.navigation.formMethod)&&w.navigation.state===`loading`&&t.state?._isRedirect!==!0,a;a=n.actionData?Object.keys(n.actionData).length>0?n.actionData:null:i?w.actionData:null;let o=n.loaderData?ci(w.loaderData,n.loaderData,n.matches||[],n.errors):w.loaderData,c=w.blockers;c.size>0&&(c=new Map(c)).forEach((e,t)=>c.set(t,xn));let l=!oe&&St(t,n.matches||w.matches),u=D===!0||w.navigation.formMethod!=null&&xi(w.navigation.formMethod)&&t.state?._isRedirect!==!0,d;if(s.commitHmrRoutes(),oe||T===`POP`||(T===`PUSH`?e.history.push(t,t.state):T===`REPLACE`&&e.history.replace(t,t.state)),T===`POP`&&!oe&&t!==w.location){let e=k.get(w.location.pathname);e&&e.has(t.pathname)?d={currentLocation:w.location,nextLocation:t}:k.has(t.pathname)&&(d={currentLocation:t,nextLocation:w.location})}else if(te){let e=k.get(w.location.pathname);e?e.add(t.pathname):(e=new Set([t.pathname]),k.set(w.location.pathname,e)),d={currentLocation:w.location,nextLocation:t}}P({...n,actionData:a,loaderData:o,historyAction:T,location:t,initialized:!0,renderFallback:!1,navigation:yn,revalidation:`idle`,restoreScrollPosition:l,preventScrollReset:u,blockers:c},{viewTransitionOpts:d,flushSync:r===!0}),T=`POP`,D=!1,te=!1,oe=!1,ce=!1,E?.resolve(),E=null,xe?.resolve(),xe=null}async function we(t,n){if(E?.resolve(),E=null,typeof t==`number`){E||=ta();let n=E.promise;return e.history.go(t),n}let{path:r,submission:i,error:a}=ir(!1,rr(w.location,w.matches,c,t,n?.fromRouteId,n?.relative),n),o;if(n?.mask){let t=typeof n.mask==`string`?ae(n.mask):{...w.location.mask,...n.mask};if(o={pathname:t.pathname??``,search:t.search??``,hash:t.hash??``},ee.test(o.pathname))throw Error(`External navigation is not allowed`);o.pathname.startsWith(`\\`)&&(o.pathname=o.pathname.replace(/^\\+/,`/`)),he(typeof n.mask==`string`?n.mask:ie(n.mask),ie(o),e.history.createURL(`/`),`reject`)}let s=w.location,l=re(s,r,n&&n.state,void 0,o);l={...l,...e.history.encodeLocation(l)},he(t==null?e.history.createHref(w.location):typeof t==`string`?t:ie(t),e.history.createHref(l.mask||l),e.history.createURL(`/`),`reject`);let u=n&&n.replace!=null?n.replace:void 0,d=`PUSH`;u===!0?d=`REPLACE`:u===!1||i!=null&&xi(i.formMethod)&&i.formAction===w.location.pathname+w.location.search&&(d=`REPLACE`);let f=n&&`preventScrollReset`in n?n.preventScrollReset===!0:void 0,p=(n&&n.flushSync)===!0,m=yt({currentLocation:s,nextLocation:l,historyAction:d});m?vt(m,{state:`blocked`,location:l,proceed(){vt(m,{state:`proceeding`,proceed:void 0,reset:void 0,location:l}),we(t,n)},reset(){let e=new Map(w.blockers);e.set(m,xn),P({blockers:e})}}):await Te(d,l,{submission:i,pendingError:a,preventScrollReset:f,replace:n&&n.replace,enableViewTransition:n&&n.viewTransition,flushSync:p,callSiteDefaultShouldRevalidate:n&&n.defaultShouldRevalidate})}async function Te(t,n,r){O&&O.abort(),O=null,T=t,oe=(r&&r.startUninterruptedRevalidation)===!0,function(e,t){if(m&&g){let n=xt(e,t);m[n]=g()}}(w.location,w.matches),D=(r&&r.preventScrollReset)===!0,te=(r&&r.enableViewTransition)===!0;let i=s.activeRoutes,a=r?.initialHydration&&w.matches&&w.matches.length>0&&!y?w.matches:Se(i,n,c,!1,s.branches),o=(r&&r.flushSync)===!0;if(a&&w.initialized&&!ce&&function(e,t){return e.pathname!==t.pathname||e.search!==t.search?!1:e.hash===``?t.hash!==``:e.hash===t.hash||t.hash!==``}(w.location,n)&&!(r&&r.submission&&xi(r.submission.formMethod))){Ce(n,{matches:a},{flushSync:o});return}let l=Ct(a,i,n.pathname);if(l.active&&l.matches&&(a=l.matches),!a){let{error:e,notFoundMatches:t,route:r}=bt(n.pathname);Ce(n,{matches:t,loaderData:{},errors:{[r.id]:e}},{flushSync:o});return}let u=r&&r.overrideNavigation?{...r.overrideNavigation,matches:a,historyAction:t}:void 0;O=new AbortController;let d=ni(e.history,n,O.signal,r&&r.submission),f=e.getContext?await e.getContext():new N,p;if(r&&r.pendingError)p=[ui(a).route.id,{type:`error`,error:r.pendingError}];else if(r&&r.submission&&xi(r.submission.formMethod)){let i=await Ee(d,n,r.submission,a,t,f,l.active,r&&r.initialHydration===!0,{replace:r.replace,flushSync:o});if(i.shortCircuited)return;if(i.pendingActionResult){let[e,t]=i.pendingActionResult;if(_i(t)&&nn(t.error)&&t.error.status===404){O=null,Ce(n,{matches:i.matches,loaderData:{},errors:{[e]:t.error}});return}}a=i.matches||a,p=i.pendingActionResult,u=Ti(n,a,t,r.submission),o=!1,l.active=!1,d=ni(e.history,d.url,d.signal)}let{shortCircuited:h,matches:_,loaderData:v,errors:b,workingFetchers:x}=await et(d,n,a,t,f,l.active,u,r&&r.submission,r&&r.fetcherSubmission,r&&r.replace,r&&r.initialHydration===!0,o,p,r&&r.callSiteDefaultShouldRevalidate);h||(O=null,Ce(n,{matches:_||a,...li(p),loaderData:v,errors:b,...x?{fetchers:x}:{}}))}async function Ee(t,n,i,l,u,d,f,p,m={}){if(st(),P({navigation:function(e,t,n,r){return{state:`submitting`,location:e,matches:t,historyAction:n,formMethod:r.formMethod,formAction:r.formAction,formEncType:r.formEncType,formData:r.formData,json:r.json,text:r.text}}(n,l,u,i)},{flushSync:m.flushSync===!0}),f){let e=await wt(l,n.pathname,t.signal);if(e.type===`aborted`)return{shortCircuited:!0};if(e.type===`error`){if(e.partialMatches.length===0){let{matches:t,route:n}=di(s.activeRoutes);return{matches:t,pendingActionResult:[n.id,{type:`error`,error:e.error}]}}let t=ui(e.partialMatches).route.id;return{matches:e.partialMatches,pendingActionResult:[t,{type:`error`,error:e.error}]}}if(e.matches)l=e.matches;else{let{notFoundMatches:e,error:t,route:r}=bt(n.pathname);return{matches:e,pendingActionResult:[r.id,{type:`error`,error:t}]}}}let h,g=Ci(l,n);if(!g.route.action&&!g.route.lazy)h={type:`error`,error:fi(405,{method:t.method,pathname:n.pathname,routeId:g.route.id})};else{let e=await at(t,n,br(a,o,t,n,l,g,p?[]:r,d),d,null);if(!(h=e[g.route.id])){for(let t of l)if(e[t.route.id]){h=e[t.route.id];break}}if(t.signal.aborted)return{shortCircuited:!0}}if(vi(h)){let n;return n=m&&m.replace!=null?m.replace:ti(h.response.headers.get(`Location`),new URL(t.url),c,e.history)===w.location.pathname+w.location.search,await it(t,h,!0,{submission:i,replace:n}),{shortCircuited:!0}}if(_i(h)){let e=ui(l,g.route.id);return(m&&m.replace)!==!0&&(T=`PUSH`),{matches:l,pendingActionResult:[e.route.id,h,g.route.id]}}return{matches:l,pendingActionResult:[g.route.id,h]}}async function et(t,n,i,l,u,d,f,p,m,h,g,_,v,y){let b=f||Ti(n,i,l,p),x=p||m||wi(b),S=!oe&&!g;if(d){if(S){let e=tt(v);P({navigation:b,...e===void 0?{}:{actionData:e}},{flushSync:_})}let e=await wt(i,n.pathname,t.signal);if(e.type===`aborted`)return{shortCircuited:!0};if(e.type===`error`){if(e.partialMatches.length===0){let{matches:t,route:n}=di(s.activeRoutes);return{matches:t,loaderData:{},errors:{[n.id]:e.error}}}let t=ui(e.partialMatches).route.id;return{matches:e.partialMatches,loaderData:{},errors:{[t]:e.error}}}if(e.matches)i=e.matches;else{let{error:e,notFoundMatches:t,route:r}=bt(n.pathname);return{matches:t,loaderData:{},errors:{[r.id]:e}}}}let C=s.activeRoutes,{dsMatches:T,revalidatingFetchers:E}=ar(t,u,a,o,e.history,w,i,x,n,g?[]:r,g===!0,ce,le,_e,ge,me,C,c,e.patchRoutesOnNavigation!=null,s.branches,v,y);if(fe=++de,!e.dataStrategy&&!T.some(e=>e.shouldLoad)&&!T.some(e=>e.route.middleware&&e.route.middleware.length>0)&&E.length===0){let e=new Map(w.fetchers),t=ht(e);return Ce(n,{matches:i,loaderData:{},errors:v&&_i(v[1])?{[v[0]]:v[1].error}:null,...li(v),...t?{fetchers:e}:{}},{flushSync:_}),{shortCircuited:!0}}if(S){let e={};if(!d){e.navigation=b;let t=tt(v);t!==void 0&&(e.actionData=t)}E.length>0&&(e.fetchers=function(e){let t=new Map(w.fetchers);return e.forEach(e=>{let n=t.get(e.key),r=Ei(void 0,n?n.data:void 0);t.set(e.key,r)}),t}(E)),P(e,{flushSync:_})}E.forEach(e=>{dt(e.key),e.controller&&ue.set(e.key,e.controller)});let ee=()=>E.forEach(e=>dt(e.key));O&&O.signal.addEventListener(`abort`,ee);let{loaderResults:D,fetcherResults:te}=await ot(T,E,t,n,u);if(t.signal.aborted)return{shortCircuited:!0};O&&O.signal.removeEventListener(`abort`,ee),E.forEach(e=>ue.delete(e.key));let k=pi(D);if(k)return await it(t,k.result,!0,{replace:h}),{shortCircuited:!0};if(k=pi(te))return me.add(k.key),await it(t,k.result,!0,{replace:h}),{shortCircuited:!0};let A=new Map(w.fetchers),{loaderData:j,errors:ne}=si(w,i,D,v,E,te,A);g&&w.errors&&(ne={...w.errors,...ne});let re=ht(A),ie=gt(fe,A),ae=re||ie||E.length>0;return{matches:i,loaderData:j,errors:ne,...ae?{workingFetchers:A}:{}}}function tt(e){if(e&&!_i(e[1]))return{[e[0]]:e[1].data};if(w.actionData)return Object.keys(w.actionData).length===0?null:w.actionData}async function nt(t,n,i,l,u,d,f,p,m,h){st(),ge.delete(t),ct(t,function(e,t){return{state:`submitting`,formMethod:e.formMethod,formAction:e.formAction,formEncType:e.formEncType,formData:e.formData,json:e.json,text:e.text,data:t?t.data:void 0}}(m,w.fetchers.get(t)),{flushSync:f});let g=new AbortController,_=ni(e.history,i,g.signal,m);if(d){let e=await wt(l,new URL(_.url).pathname,_.signal,t);if(e.type===`aborted`)return;if(e.type===`error`){lt(t,n,e.error,{flushSync:f});return}if(e.matches)l=e.matches;else{lt(t,n,fi(404,{pathname:i}),{flushSync:f});return}}let v=Ci(l,i);if(!v.route.action&&!v.route.lazy){lt(t,n,fi(405,{method:m.formMethod,pathname:i,routeId:n}),{flushSync:f});return}ue.set(t,g);let y=de,b=br(a,o,_,i,l,v,r,u),x=await at(_,i,b,u,t),S=x[v.route.id];if(!S){for(let e of b)if(x[e.route.id]){S=x[e.route.id];break}}if(_.signal.aborted){ue.get(t)===g&&ue.delete(t);return}if(_e.has(t)){if(vi(S)||_i(S)){ct(t,ea(void 0));return}}else{if(vi(S)){if(ue.delete(t),fe>y){ct(t,ea(void 0));return}return me.add(t),ct(t,Ei(m)),it(_,S,!1,{fetcherSubmission:m,preventScrollReset:p})}if(_i(S)){lt(t,n,S.error);return}}let C=w.navigation.location||w.location,E=ni(e.history,C,g.signal),ee=s.activeRoutes,D=w.navigation.state===`idle`?w.matches:Se(ee,w.navigation.location,c,!1,s.branches);A(D,`Didn't find any matches after fetcher action`);let te=++de;pe.set(t,te);let{dsMatches:k,revalidatingFetchers:j}=ar(E,u,a,o,e.history,w,D,m,C,r,!1,ce,le,_e,ge,me,ee,c,e.patchRoutesOnNavigation!=null,s.branches,[v.route.id,S],h),ne=Ei(m,S.data),re=new Map(w.fetchers);re.set(t,ne),j.filter(e=>e.key!==t).forEach(e=>{let t=e.key,n=re.get(t),r=Ei(void 0,n?n.data:void 0);re.set(t,r),dt(t),e.controller&&ue.set(t,e.controller)}),P({fetchers:re});let ie=()=>j.forEach(e=>dt(e.key));g.signal.addEventListener(`abort`,ie);let{loaderResults:ae,fetcherResults:oe}=await ot(k,j,E,C,u);if(g.signal.aborted)return;g.signal.removeEventListener(`abort`,ie),pe.delete(t),ue.delete(t),j.forEach(e=>ue.delete(e.key));let se=w.fetchers.has(t),he=e=>{if(!se)return e;let n=new Map(e.fetchers);return n.set(t,ea(S.data)),{...e,fetchers:n}},M=pi(ae);if(M)return w=he(w),it(E,M.result,!1,{preventScrollReset:p});if(M=pi(oe))return me.add(M.key),w=he(w),it(E,M.result,!1,{preventScrollReset:p});let N=new Map(w.fetchers);se&&N.set(t,ea(S.data));let{loaderData:ve,errors:ye}=si(w,D,ae,void 0,j,oe,N);gt(te,N),w.navigation.state===`loading`&&te>fe?(A(T,`Expected pending action`),O&&O.abort(),Ce(w.navigation.location,{matches:D,loaderData:ve,errors:ye,fetchers:N})):(P({errors:ye,loaderData:ci(w.loaderData,ve,D,ye),fetchers:N}),ce=!1)}async function rt(t,n,i,s,c,l,u,d,f){let p=w.fetchers.get(t);ct(t,Ei(f,p?p.data:void 0),{flushSync:u});let m=new AbortController,h=ni(e.history,i,m.signal);if(l){let e=await wt(s,new URL(h.url).pathname,h.signal,t);if(e.type===`aborted`)return;if(e.type===`error`){lt(t,n,e.error,{flushSync:u});return}if(e.matches)s=e.matches;else{lt(t,n,fi(404,{pathname:i}),{flushSync:u});return}}let g=Ci(s,i);ue.set(t,m);let _=de,v=await at(h,i,br(a,o,h,i,s,g,r,c),c,t),y=v[g.route.id];if(!y){for(let e of s)if(v[e.route.id]){y=v[e.route.id];break}}if(ue.get(t)===m&&ue.delete(t),!h.signal.aborted){if(_e.has(t))ct(t,ea(void 0));else if(vi(y)){if(fe>_){ct(t,ea(void 0));return}me.add(t),await it(h,y,!1,{preventScrollReset:d})}else _i(y)?lt(t,n,y.error):ct(t,ea(y.data))}}async function it(r,i,a,{submission:o,fetcherSubmission:s,preventScrollReset:l,replace:u}={}){a||(E?.resolve(),E=null),i.response.headers.has(`X-Remix-Revalidate`)&&(ce=!0);let d=i.response.headers.get(`Location`);A(d,`Expected a Location header on the redirect Response`);let f=d,p=new URL(r.url);d=ti(d,p,c,e.history),he(f,d,p,`allow-explicit`);let m=re(w.location,d,{_isRedirect:!0});if(n){let e=!1;if(i.response.headers.has(`X-Remix-Reload-Document`))e=!0;else if(mt(d)){let n=se(t,d,!0);e=n.origin!==t.location.origin||ft(n.pathname,c)==null}if(e){u?t.location.replace(d):t.location.assign(d);return}}O=null;let h=u===!0||i.response.headers.has(`X-Remix-Replace`)?`REPLACE`:`PUSH`,{formMethod:g,formAction:_,formEncType:v}=w.navigation;!o&&!s&&g&&_&&v&&(o=wi(w.navigation));let y=o||s;vn.has(i.response.status)&&y&&xi(y.formMethod)?await Te(h,m,{submission:{...y,formAction:d},preventScrollReset:l||D,enableViewTransition:a?te:void 0}):await Te(h,m,{overrideNavigation:Ti(m,[],h,o),fetcherSubmission:s,preventScrollReset:l||D,enableViewTransition:a?te:void 0})}async function at(e,t,n,r,i){let a,o={};try{a=await xr(l,e,t,n,i,r,!1)}catch(e){return n.filter(e=>e.shouldLoad).forEach(t=>{o[t.route.id]={type:`error`,error:e}}),o}if(e.signal.aborted)return o;if(!xi(e.method))for(let e of n){if(a[e.route.id]?.type===`error`)break;a.hasOwnProperty(e.route.id)||w.loaderData.hasOwnProperty(e.route.id)||w.errors&&w.errors.hasOwnProperty(e.route.id)||!e.shouldCallHandler()||(a[e.route.id]={type:`error`,result:Error(`No result returned from dataStrategy for route ${e.route.id}`)})}for(let[t,r]of Object.entries(a))o[t]=gi(r)?{type:`redirect`,response:Tr(r.result,e,t,n,c)}:await wr(r);return o}async function ot(e,t,n,r,i){let a=at(n,r,e,i,null),o=Promise.all(t.map(async e=>{if(e.matches&&e.match&&e.request&&e.controller){let t=(await at(e.request,e.path,e.matches,i,e.key))[e.match.route.id];return{[e.key]:t}}return Promise.resolve({[e.key]:{type:`error`,error:fi(404,{pathname:e.path})}})}));return{loaderResults:await a,fetcherResults:(await o).reduce((e,t)=>Object.assign(e,t),{})}}function st(){ce=!0,ge.forEach((e,t)=>{ue.has(t)&&le.add(t),dt(t)})}function ct(e,t,n={}){let r=new Map(w.fetchers);r.set(e,t),P({fetchers:r},{flushSync:(n&&n.flushSync)===!0})}function lt(e,t,n,r={}){let i=ui(w.matches,t),a=new Map(w.fetchers);ut(a,e),P({errors:{[i.route.id]:n},fetchers:a},{flushSync:(r&&r.flushSync)===!0})}function ut(e,t){let n=w.fetchers.get(t);ue.has(t)&&!(n&&n.state===`loading`&&pe.has(t))&&dt(t),ge.delete(t),pe.delete(t),me.delete(t),_e.delete(t),le.delete(t),e.delete(t)}function dt(e,t){let n=ue.get(e);n&&(n.abort(t),ue.delete(e))}function pt(e,t){for(let n of e){let e=t.get(n);A(e,`Expected fetcher: ${n}`);let r=ea(e.data);t.set(n,r)}}function ht(e){let t=[],n=!1;for(let r of me){let i=e.get(r);A(i,`Expected fetcher: ${r}`),i.state===`loading`&&(me.delete(r),t.push(r),n=!0)}return pt(t,e),n}function gt(e,t){let n=[];for(let[r,i]of pe)if(i<e){let e=t.get(r);A(e,`Expected fetcher: ${r}`),e.state===`loading`&&(dt(r),pe.delete(r),n.push(r))}return pt(n,t),n.length>0}function _t(e){w.blockers.delete(e),ve.delete(e)}function vt(e,t){let n=w.blockers.get(e)||xn;A(n.state===`unblocked`&&t.state===`blocked`||n.state===`blocked`&&t.state===`blocked`||n.state===`blocked`&&t.state===`proceeding`||n.state===`blocked`&&t.state===`unblocked`||n.state===`proceeding`&&t.state===`unblocked`,`Invalid blocker state transition: ${n.state} -> ${t.state}`);let r=new Map(w.blockers);r.set(e,t),P({blockers:r})}function yt({currentLocation:e,nextLocation:t,historyAction:n}){if(ve.size===0)return;ve.size>1&&j(!1,`A router only supports one blocker at a time`);let r=Array.from(ve.entries()),[i,a]=r[r.length-1],o=w.blockers.get(i);if(!(o&&o.state===`proceeding`)&&a({currentLocation:e,nextLocation:t,historyAction:n}))return i}function bt(e){let t=fi(404,{pathname:e}),{matches:n,route:r}=di(s.activeRoutes);return{notFoundMatches:n,route:r,error:t}}function xt(e,t){return h&&h(e,t.map(e=>function(e,t){let{route:n,pathname:r,params:i}=e;return{id:n.id,pathname:r,params:i,data:t[n.id],loaderData:t[n.id],handle:n.handle}}(e,w.loaderData)))||e.key}function St(e,t){if(m){let n=xt(e,t),r=m[n];if(typeof r==`number`)return r}return null}function Ct(t,n,r){if(e.patchRoutesOnNavigation){let e=s.branches;if(!t)return{active:!0,matches:Se(n,r,c,!0,e)||[]};if(Object.keys(t[0].params).length>0)return{active:!0,matches:Se(n,r,c,!0,e)}}return{active:!1,matches:null}}async function wt(t,n,r,i){if(!e.patchRoutesOnNavigation)return{type:`success`,matches:t};let l=t;for(;;){let t=o;try{await e.patchRoutesOnNavigation({signal:r,path:n,matches:l,fetcherKey:i,patch:(e,n)=>{r.aborted||lr(e,n,s,t,a,!1)}})}catch(e){return{type:`error`,error:e,partialMatches:l}}if(r.aborted)return{type:`aborted`};let u=s.branches,d=Se(s.activeRoutes,n,c,!1,u),f=null;if(d&&(Object.keys(d[0].params).length===0||!((f=Se(s.activeRoutes,n,c,!0,u))&&l.length<f.length&&Tt(l,f.slice(0,l.length)))))return{type:`success`,matches:d};if(!(f||=Se(s.activeRoutes,n,c,!0,u))||Tt(l,f))return{type:`success`,matches:null};l=f}}function Tt(e,t){return e.length===t.length&&e.every((e,n)=>e.route.id===t[n].route.id)}return C={get basename(){return c},get future(){return u},get state(){return w},get routes(){return s.stableRoutes},get branches(){return s.branches},get manifest(){return o},get window(){return t},initialize:function(){if(d=e.history.listen(({action:t,location:n,delta:r})=>{if(ye){ye(),ye=void 0;return}j(ve.size===0||r!=null,"You are trying to use a blocker on a POP navigation to a location that was not created by @remix-run/router. This will fail silently in production. This can happen if you are navigating outside the router via `window.history.pushState`/`window.location.hash` instead of using router navigation APIs.  This can also happen if you are using createHashRouter and the user manually changes the URL.");let i=yt({currentLocation:w.location,nextLocation:n,historyAction:t});if(i&&r!=null){let t=new Promise(e=>{ye=e});e.history.go(r*-1),vt(i,{state:`blocked`,location:n,proceed(){vt(i,{state:`proceeding`,proceed:void 0,reset:void 0,location:n}),t.then(()=>e.history.go(r))},reset(){let e=new Map(w.blockers);e.set(i,xn),P({blockers:e})}}),E?.resolve(),E=null}else return Te(t,n)}),n){{let e=t,n=k;try{let t=e.sessionStorage.getItem(Cn);if(t){let e=JSON.parse(t);for(let[t,r]of Object.entries(e||{}))r&&Array.isArray(r)&&n.set(t,new Set(r||[]))}}catch{}}let e=()=>function(e,t){if(t.size>0){let n={};for(let[e,r]of t)n[e]=[...r];try{e.sessionStorage.setItem(Cn,JSON.stringify(n))}catch(e){j(!1,`Failed to save applied view transitions in sessionStorage (${e}).`)}}}(t,k);t.addEventListener(`pagehide`,e),ne=()=>t.removeEventListener(`pagehide`,e)}return w.initialized||Te(`POP`,w.location,{initialHydration:!0}),C},subscribe:function(e){if(f.add(e),p){let{newErrors:t}=p;p=null,e(w,{deletedFetchers:[],newErrors:t,viewTransitionOpts:void 0,flushSync:!1})}return()=>f.delete(e)},enableScrollRestoration:function(e,t,n){if(m=e,g=t,h=n||null,!_&&w.navigation===yn){_=!0;let e=St(w.location,w.matches);e!=null&&P({restoreScrollPosition:e})}return()=>{m=null,g=null,h=null}},navigate:we,fetch:async function(t,n,r,i){dt(t);let a=(i&&i.flushSync)===!0,o=s.activeRoutes,l=rr(w.location,w.matches,c,r,n,i?.relative);he(null,l,e.history.createURL(`/`),`reject`);let u=Se(o,l,c,!1,s.branches),d=Ct(u,o,l);if(d.active&&d.matches&&(u=d.matches),!u){lt(t,n,fi(404,{pathname:l}),{flushSync:a});return}let{path:f,submission:p,error:m}=ir(!0,l,i);if(m){lt(t,n,m,{flushSync:a});return}let h=e.getContext?await e.getContext():new N,g=(i&&i.preventScrollReset)===!0;p&&xi(p.formMethod)?await nt(t,n,f,u,h,d.active,a,g,p,i&&i.defaultShouldRevalidate):(ge.set(t,{routeId:n,path:f}),await rt(t,n,f,u,h,d.active,a,g,p))},revalidate:function(){xe||=ta(),st(),P({revalidation:`loading`});let e=xe.promise;return w.navigation.state===`submitting`||(w.navigation.state===`idle`?Te(w.historyAction,w.location,{startUninterruptedRevalidation:!0}):Te(T||w.historyAction,w.navigation.location,{overrideNavigation:w.navigation,enableViewTransition:te===!0})),e},createHref:t=>e.history.createHref(t),createURL:t=>e.history.createURL(t),encodeLocation:t=>e.history.encodeLocation(t),getFetcher:function(e){return M.set(e,(M.get(e)||0)+1),_e.has(e)&&_e.delete(e),w.fetchers.get(e)||bn},resetFetcher:function(e,t){dt(e,t?.reason),ct(e,ea(null))},deleteFetcher:function(e){let t=(M.get(e)||0)-1;t<=0?(M.delete(e),_e.add(e)):M.set(e,t),P({fetchers:new Map(w.fetchers)})},dispose:function(){d&&d(),ne&&ne(),f.clear(),O&&O.abort(),w.fetchers.forEach((e,t)=>ut(w.fetchers,t)),w.blockers.forEach((e,t)=>_t(t))},getBlocker:function(e,t){let n=w.blockers.get(e)||xn;return ve.get(e)!==t&&ve.set(e,t),n},deleteBlocker:_t,patchRoutes:function(e,t,n=!1){lr(e,t,s,o,a,n),s.hasHMRRoutes||P({})},_internalFetchControllers:ue,_internalSetRoutes:function(e){o={},s.setHmrRoutes(be(e,a,void 0,o))},_internalSetStateDoNotUseOrYouWillBreakYourApp(e){P(e)}},e.instrumentations&&(C=function(e,t){let n={navigate:[],fetch:[]};if(t.forEach(e=>e({instrument(e){let t=Object.keys(e);for(let r of t)e[r]&&n[r].push(e[r])}})),n.navigate.length>0){let t=e.navigate[sn]??e.navigate,r=cn(n.navigate,t,(...t)=>{let[n,r]=t;return{to:typeof n==`number`||typeof n==`string`?n:n?ie(n):`.`,...dn(e,r??{})}});r&&(r[sn]=t,e.navigate=r)}if(n.fetch.length>0){let t=e.fetch[sn]??e.fetch,r=cn(n.fetch,t,(...t)=>{let[n,,r,i]=t;return{href:r??`.`,fetcherKey:n,...dn(e,i??{})}});r&&(r[sn]=t,e.fetch=r)}return e}(C,e.instrumentations.map(e=>e.router).filter(Boolean))),C}({basename:t?.basename,getContext:t?.getContext,future:t?.future,history:k({window:t?.window}),hydrationData:t?.hydrationData||function(){let e=window?.__staticRouterHydrationData;return e&&e.errors&&(e={...e,errors:function(e){if(!e)return null;let t=Object.entries(e),n={};for(let[e,r]of t)if(r&&r.__type===`RouteErrorResponse`)n[e]=new tn(r.status,r.statusText,r.data,r.internal===!0);else if(r&&r.__type===`Error`){if(typeof r.__subType==`string`&&en.includes(r.__subType)){let t=window[r.__subType];if(typeof t==`function`)try{let i=new t(r.message);i.stack=``,n[e]=i}catch{}}if(n[e]==null){let t=Error(r.message);t.stack=``,n[e]=t}}else n[e]=r;return n}(e.errors)}),e}(),routes:e,mapRouteProperties:mo,hydrationRouteProperties:ho,dataStrategy:t?.dataStrategy,patchRoutesOnNavigation:t?.patchRoutesOnNavigation,window:t?.window,instrumentations:t?.instrumentations}).initialize()}var bs=b.forwardRef(function({onClick:e,discover:t=`render`,prefetch:n=`none`,relative:r,reloadDocument:i,replace:a,mask:o,state:s,target:c,to:l,preventScrollReset:u,viewTransition:d,defaultShouldRevalidate:f,...p},m){let{basename:h,navigator:g,useTransitions:_}=b.useContext(la),v=typeof l==`string`&&E.test(l),y=on(l,h);l=y.to;let x=ga(l,{relative:r}),S=va(),C=null;if(o){let e=bt(o,[],S.mask?S.mask.pathname:`/`,!0);h!==`/`&&(e.pathname=e.pathname===`/`?h:St([h,e.pathname])),C=g.createHref(e)}let[w,T,ee]=function(e,t){let n=b.useContext(ds),[r,i]=b.useState(!1),[a,o]=b.useState(!1),{onFocus:s,onBlur:c,onMouseEnter:l,onMouseLeave:u,onTouchStart:d}=t,f=b.useRef(null);b.useEffect(()=>{if(e===`render`&&o(!0),e===`viewport`){let e=new IntersectionObserver(e=>{e.forEach(e=>{o(e.isIntersecting)})},{threshold:.5});return f.current&&e.observe(f.current),()=>{e.disconnect()}}},[e]),b.useEffect(()=>{if(r){let e=setTimeout(()=>{o(!0)},100);return()=>{clearTimeout(e)}}},[r]);let p=()=>{i(!0)},m=()=>{i(!1),o(!1)};return n?e===`intent`?[a,f,{onFocus:ps(s,p),onBlur:ps(c,m),onMouseEnter:ps(l,p),onMouseLeave:ps(u,m),onTouchStart:ps(d,p)}]:[a,f,{}]:[!1,f,{}]}(n,p),D=ws(l,{replace:a,mask:o,state:s,target:c,preventScrollReset:u,relative:r,viewTransition:d,defaultShouldRevalidate:f,useTransitions:_}),O=!(y.isExternal||i),te=(O?C:void 0)||y.absoluteURL||x;me(te);let k=b.createElement(`a`,{...p,...ee,href:te,onClick:O?function(t){e&&e(t),t.defaultPrevented||D(t)}:e,ref:_s(m,T),target:c,"data-discover":!v&&t===`render`?`true`:void 0});return w&&!v?b.createElement(b.Fragment,null,k,b.createElement(ms,{page:x})):k});bs.displayName=`Link`;var xs=b.forwardRef(function({"aria-current":e=`page`,caseSensitive:t=!1,className:n=``,end:r=!1,style:i,to:a,viewTransition:o,children:s,...c},l){let u=wa(a,{relative:c.relative}),d=va(),f=b.useContext(ra),{navigator:p,basename:m}=b.useContext(la),h=f!=null&&nc(u)&&o===!0,g=p.encodeLocation?p.encodeLocation(u).pathname:u.pathname,_=d.pathname,v=f&&f.navigation&&f.navigation.location?f.navigation.location.pathname:null;t||(_=_.toLowerCase(),v=v?v.toLowerCase():null,g=g.toLowerCase()),v&&m&&(v=ft(v,m)||v);let y=g!==`/`&&g.endsWith(`/`)?g.length-1:g.length,x=_===g||!r&&_.startsWith(g)&&_.charAt(y)===`/`,S=v!=null&&(v===g||!r&&v.startsWith(g)&&v.charAt(g.length)===`/`),C={isActive:x,isPending:S,isTransitioning:h},w=x?e:void 0,T;T=typeof n==`function`?n(C):[n,x?`active`:null,S?`pending`:null,h?`transitioning`:null].filter(Boolean).join(` `);let E=typeof i==`function`?i(C):i;return b.createElement(bs,{...c,"aria-current":w,className:T,ref:l,style:E,to:a,viewTransition:o},typeof s==`function`?s(C):s)});xs.displayName=`NavLink`;var Ss=b.forwardRef(({discover:e=`render`,fetcherKey:t,navigate:n,reloadDocument:r,replace:i,state:a,method:o=Co,action:s,onSubmit:c,relative:l,preventScrollReset:u,viewTransition:d,defaultShouldRevalidate:f,...p},m)=>{let{useTransitions:h}=b.useContext(la),g=function(){let{router:e}=Cs(`useSubmit`),{basename:t}=b.useContext(la),n=ao(`useRouteId`),r=e.fetch,i=e.navigate;return b.useCallback(async(e,a={})=>{let{action:o,method:s,encType:c,formData:l,body:u}=function(e,t){let n,r,i,a,o;if(To(e)&&e.tagName.toLowerCase()===`form`){let o=e.getAttribute(`action`);r=o?ft(o,t):null,n=e.getAttribute(`method`)||Co,i=ns(e.getAttribute(`enctype`))||wo,a=new FormData(e)}else if(To(e)&&e.tagName.toLowerCase()===`button`||To(e)&&e.tagName.toLowerCase()===`input`&&(e.type===`submit`||e.type===`image`)){let o=e.form;if(o==null)throw Error(`Cannot submit a <button> or <input type="submit"> without a <form>`);let s=e.getAttribute(`formaction`)||o.getAttribute(`action`);if(r=s?ft(s,t):null,n=e.getAttribute(`formmethod`)||o.getAttribute(`method`)||Co,i=ns(e.getAttribute(`formenctype`))||ns(o.getAttribute(`enctype`))||wo,a=new FormData(o,e),!function(){if(es===null)try{new FormData(document.createElement(`form`),0),es=!1}catch{es=!0}return es}()){let{name:t,type:n,value:r}=e;if(n===`image`){let e=t?`${t}.`:``;a.append(`${e}x`,`0`),a.append(`${e}y`,`0`)}else t&&a.append(t,r)}}else if(To(e))throw Error(`Cannot submit element that is not <form>, <button>, or <input type="submit|image">`);else n=Co,r=null,i=wo,o=e;return a&&i===`text/plain`&&(o=a,a=void 0),{action:r,method:n.toLowerCase(),encType:i,formData:a,body:o}}(e,t);if(a.navigate===!1){let e=a.fetcherKey||ec();await r(e,n,a.action||o,{defaultShouldRevalidate:a.defaultShouldRevalidate,preventScrollReset:a.preventScrollReset,formData:l,body:u,formMethod:a.method||s,formEncType:a.encType||c,flushSync:a.flushSync})}else await i(a.action||o,{defaultShouldRevalidate:a.defaultShouldRevalidate,preventScrollReset:a.preventScrollReset,formData:l,body:u,formMethod:a.method||s,formEncType:a.encType||c,replace:a.replace,state:a.state,fromRouteId:n,flushSync:a.flushSync,viewTransition:a.viewTransition})},[r,i,t,n])}(),_=tc(s,{relative:l}),v=o.toLowerCase()===`get`?`get`:`post`,y=typeof s==`string`&&E.test(s);return b.createElement(`form`,{ref:m,method:v,action:_,onSubmit:r?c:e=>{if(c&&c(e),e.defaultPrevented)return;e.preventDefault();let r=e.nativeEvent.submitter,s=r?.getAttribute(`formmethod`)||o,p=()=>g(r||e.currentTarget,{fetcherKey:t,method:s,navigate:n,replace:i,state:a,relative:l,preventScrollReset:u,viewTransition:d,defaultShouldRevalidate:f});h&&n!==!1?b.startTransition(()=>p()):p()},...p,"data-discover":!y&&e===`render`?`true`:void 0})});Ss.displayName=`Form`;function Cs(e){let t=b.useContext(na);return A(t,function(e){return`${e} must be used within a data router.  See https://reactrouter.com/en/main/routers/picking-a-router.`}(e)),t}function ws(e,{target:t,replace:n,mask:r,state:i,preventScrollReset:a,relative:o,viewTransition:s,defaultShouldRevalidate:c,useTransitions:l}={}){let u=xa(),d=va(),f=wa(e,{relative:o});return b.useCallback(p=>{if(function(e,t){return e.button===0&&(!t||t===`_self`)&&!(e.metaKey||e.altKey||e.ctrlKey||e.shiftKey)}(p,t)){p.preventDefault();let t=n===void 0?ie(d)===ie(f):n,m=()=>u(e,{replace:t,mask:r,state:i,preventScrollReset:a,relative:o,viewTransition:s,defaultShouldRevalidate:c});l?b.startTransition(()=>m()):m()}},[d,u,f,n,r,i,t,e,a,o,s,c,l])}function Ts(e){j(typeof URLSearchParams<`u`,"You cannot use the `useSearchParams` hook in a browser that does not support the URLSearchParams API. If you need to support Internet Explorer 11, we recommend you load a polyfill such as https://github.com/ungap/url-search-params.");let t=b.useRef(Eo(e)),n=b.useRef(!1),r=va(),i=b.useMemo(()=>function(e,t){let n=Eo(e);return t&&t.forEach((e,r)=>{n.has(r)||t.getAll(r).forEach(e=>{n.append(r,e)})}),n}(r.search,n.current?null:t.current),[r.search]),a=xa();return[i,b.useCallback((e,t)=>{let r=Eo(typeof e==`function`?e(new URLSearchParams(i)):e);n.current=!0,a(`?`+r,t)},[a,i])]}var Es=0,ec=()=>`__${String(++Es)}__`;function tc(e,{relative:t}={}){let{basename:n}=b.useContext(la),r=b.useContext(da);A(r,`useFormAction must be used inside a RouteContext`);let[i]=r.matches.slice(-1),a={...wa(e||`.`,{relative:t})},o=va();if(e==null){a.search=o.search;let e=new URLSearchParams(a.search),t=e.getAll(`index`);if(t.some(e=>e===``)){e.delete(`index`),t.filter(e=>e).forEach(t=>e.append(`index`,t));let n=e.toString();a.search=n?`?${n}`:``}}(!e||e===`.`)&&i.route.index&&(a.search=a.search?a.search.replace(/^\?/,`?index&`):`?index`),n!==`/`&&(a.pathname=a.pathname===`/`?n:St([n,a.pathname]));let s=ie(a);return me(s),s}function nc(e,{relative:t}={}){let n=b.useContext(oa);A(n!=null,"`useViewTransitionState` must be used within `react-router-dom`'s `RouterProvider`.  Did you accidentally import `RouterProvider` from `react-router`?");let{basename:r}=Cs(`useViewTransitionState`),i=wa(e,{relative:t});if(!n.isTransitioning)return!1;let a=ft(n.currentLocation.pathname,r)||n.currentLocation.pathname,o=ft(n.nextLocation.pathname,r)||n.nextLocation.pathname;return lt(i.pathname,o)!=null||lt(i.pathname,a)!=null}var rc=class extends Error{code;constructor(e,t){super(e),this.code=t}get retryable(){return[`UNREACHABLE`,`UNAVAILABLE`,`INTERNAL`,`RATE_LIMITED`].includes(this.code)}};function ic(e){let t=e?.[0];if(!t)return new rc(`The server cannot be reached.`,`UNREACHABLE`);let n=t.extensions?.code;return new rc(t.message,typeof n==`string`?n:`INTERNAL`)}function ac(e){return e instanceof rc?e:new rc(e instanceof Error?e.message:String(e),`CONSOLE`)}var oc=`rouse.token`,sc=`rouse.signedOut`;function cc(){return localStorage.getItem(oc)}async function lc(e,t,n){let r=await fetch(e,{method:`POST`,headers:{"Content-Type":`application/json`,...n},body:JSON.stringify(t)}).then(e=>e.json()).catch(()=>void 0);if(!r||r.errors)throw ic(r?.errors);return r}async function uc(e){if(!/^[!-~]+$/.test(e))throw Error(`That is not a token.`);await lc(`/graphql`,{query:`{ viewer { id } }`},{Authorization:`Bearer ${e}`}),localStorage.setItem(oc,e)}function dc(){let e=new URLSearchParams(location.hash.slice(1));return{code:e.get(`code`),token:e.get(`token`)}}async function fc(){let e=sessionStorage.getItem(sc);sessionStorage.removeItem(sc);let{code:t,token:n}=dc();(t!==null||n!==null)&&history.replaceState(null,``,location.pathname+location.search);try{t?localStorage.setItem(oc,(await lc(`/sign-in`,{code:t})).token):n&&await uc(n)}catch(t){e=`That link did not sign you in: ${ac(t).message}`}return addEventListener(`storage`,e=>{(e.key===oc||e.key===null)&&location.reload()}),addEventListener(`hashchange`,()=>{Object.values(dc()).some(Boolean)&&location.reload()}),{token:cc(),problem:e}}function pc(){localStorage.removeItem(oc),location.assign(`/`)}function mc(){cc()&&(localStorage.removeItem(oc),sessionStorage.setItem(sc,`You were signed out, because the server no longer accepts your token.`),location.reload())}var hc=e=>/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(e)?e:(e.match(/\d+[xX]\d+|[A-Z]?[a-z]+|[A-Z]|\d+/g)??[]).join(`-`).toLowerCase();function gc(e,t,n=[]){if(t==null)throw Error(`[lucide]: iconNode is required when icon name is used`);return{name:hc(e),size:24,node:t,...n.length>0?{aliases:n}:{}}}var _c=e=>{let t=``,n=!1;for(let r of e)r===`-`||r===`_`||r<=` `?n=t.length>0:(t.length===0?t+=r.toLowerCase():t+=n?r.toUpperCase():r,n=!1);return t},vc=e=>{let t=_c(e);return t.charAt(0).toUpperCase()+t.slice(1)},yc=(...e)=>{let t=new Set;for(let n of e)if(typeof n==`string`)for(let e of n.split(/\s+/))e&&t.add(e);return[...t].join(` `)},bc={xmlns:`http://www.w3.org/2000/svg`,width:24,height:24,viewBox:`0 0 24 24`,fill:`none`,stroke:`currentColor`,"stroke-width":2,"stroke-linecap":`round`,"stroke-linejoin":`round`};function xc(e){return e!=null}function Sc(e,t={}){let n=t.attributeNames??{},r=e=>n[e]??e,i=e.size??e.width??bc.width,a=e.size??e.height??bc.height,o=e.aliases?.filter(e=>typeof e==`string`&&e.trim()!==``).map(e=>`lucide-${e}`)??[],s=[...e.name?[`lucide-${e.name}`]:[],...o],c=t.className?.split(` `).filter(Boolean)??[],l=t.includeDefaultClasses===!1?yc(...c):yc(`lucide`,...s,...c),u=t.strokeWidth??bc[`stroke-width`];if(t.absoluteStrokeWidth){let n=Number(u)*Number(e.size??e.width??bc.width)/Number(t.size??t.width??bc.width);Number.isFinite(n)&&(u=n)}return[`svg`,{...Object.entries(bc).reduce((e,[t,n])=>(e[r(t)]=n,e),{}),...`color`in t&&t.color&&{[r(`stroke`)]:t.color},...`size`in t&&xc(t.size)&&{[r(`width`)]:t.size,[r(`height`)]:t.size},...`width`in t&&xc(t.width)&&{[r(`width`)]:t.width},...`height`in t&&xc(t.height)&&{[r(`height`)]:t.height},[r(`stroke-width`)]:u,...l&&{[r(`class`)]:l},[r(`viewBox`)]:`0 0 ${i} ${a}`,...t.hasA11yProp===!1?{[r(`aria-hidden`)]:`true`}:{},...`attributes`in t&&t.attributes},e.node.map(e=>{let[n,i,a]=e,o=t.nonScalingStroke?{[r(`vector-effect`)]:`non-scaling-stroke`,...i}:i;return a?[n,o,a]:[n,o]})]}function Cc(e,t={}){return Sc(e,{...t,attributeNames:{...t.attributeNames,class:`className`,"stroke-width":`strokeWidth`,"stroke-linecap":`strokeLinecap`,"stroke-linejoin":`strokeLinejoin`,"vector-effect":`vectorEffect`}})}var wc=e=>{if(typeof e!=`object`||!e)return!1;for(let t in e)if(Object.prototype.hasOwnProperty.call(e,t)&&(t.startsWith(`aria-`)||t===`role`||t===`title`)&&e[t]!=null)return!0;return!1},Tc=b.createContext({}),Ec=b.forwardRef(({color:e,size:t,width:n,height:r,strokeWidth:i,absoluteStrokeWidth:a,nonScalingStroke:o,className:s=``,children:c,iconNode:l=[],icon:u={node:l,aliases:[],size:24},...d},f)=>{let{size:p=24,strokeWidth:m=2,absoluteStrokeWidth:h=!1,nonScalingStroke:g=!1,color:_=`currentColor`,className:v=``}=b.useContext(Tc)??{},y=wc(d),[x,S,C=[]]=Cc(u,{color:e??_,width:n??t??p,height:r??t??p,strokeWidth:i??m,absoluteStrokeWidth:a??h,nonScalingStroke:o??g,className:yc(v,s),hasA11yProp:y,attributes:d});return b.createElement(x,{ref:f,...S},[...C.map(([e,t])=>b.createElement(e,t)),...Array.isArray(c)?c:[c]])});function el(e,t=[],n=[]){let r=typeof e==`string`?gc(e,t,n):e,i=b.forwardRef(({className:e,...t},n)=>b.createElement(Ec,{ref:n,icon:r,className:e,...t}));return r.name&&(i.displayName=vc(r.name)),i}var tl={name:`check`,size:24,node:[[`path`,{d:`M20 6 9 17l-5-5`,key:`1gmf2c`}]]};tl.node;var nl=el(tl),rl={name:`chevron-left`,size:24,node:[[`path`,{d:`m15 18-6-6 6-6`,key:`1wnfg3`}]]};rl.node;var il=el(rl),al={name:`chevron-right`,size:24,node:[[`path`,{d:`m9 18 6-6-6-6`,key:`mthhwq`}]]};al.node;var ol=el(al),sl={name:`circle-check`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`path`,{d:`m16 9-5.5 5.5L8 12`,key:`xofnsj`}]],aliases:[`check-circle-2`]};sl.node;var cl=el(sl),ll={name:`circle-exclamation-point`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`line`,{x1:`12`,x2:`12`,y1:`8`,y2:`12`,key:`1pkeuh`}],[`line`,{x1:`12`,x2:`12.01`,y1:`16`,y2:`16`,key:`4dfq90`}]],aliases:[`alert-circle`,`circle-alert`]};ll.node;var ul=el(ll),dl={name:`circle-pause`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`line`,{x1:`10`,x2:`10`,y1:`15`,y2:`9`,key:`c1nkhi`}],[`line`,{x1:`14`,x2:`14`,y1:`15`,y2:`9`,key:`h65svq`}]],aliases:[`pause-circle`]};dl.node;var fl=el(dl),pl={name:`circle-stop`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`rect`,{x:`9`,y:`9`,width:`6`,height:`6`,rx:`1`,key:`1ssd4o`}]],aliases:[`stop-circle`]};pl.node;var ml=el(pl),hl={name:`circle-x`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`path`,{d:`m15 9-6 6`,key:`1uzhvr`}],[`path`,{d:`m9 9 6 6`,key:`z0biqf`}]],aliases:[`x-circle`]};hl.node;var gl=el(hl),_l={name:`clock`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`path`,{d:`M12 6v6l4 2`,key:`mmk7yg`}]]};_l.node;var vl=el(_l),yl={name:`copy`,size:24,node:[[`rect`,{width:`14`,height:`14`,x:`8`,y:`8`,rx:`2`,ry:`2`,key:`17jyea`}],[`path`,{d:`M4 16c-1.1 0-2-.9-2-2V4c0-1.1.9-2 2-2h10c1.1 0 2 .9 2 2`,key:`zix9uf`}]]};yl.node;var bl=el(yl),xl={name:`info`,size:24,node:[[`circle`,{cx:`12`,cy:`12`,r:`10`,key:`1mglay`}],[`path`,{d:`M12 16v-4`,key:`1dtifu`}],[`path`,{d:`M12 8h.01`,key:`e9boi3`}]]};xl.node;var Sl=el(xl),Cl={name:`loader-circle`,size:24,node:[[`path`,{d:`M21 12a9 9 0 1 1-6.219-8.56`,key:`13zald`}]],aliases:[`loader-2`]};Cl.node;var wl=el(Cl),Tl={name:`repeat`,size:24,node:[[`path`,{d:`m17 2 4 4-4 4`,key:`nntrym`}],[`path`,{d:`M3 11v-1a4 4 0 0 1 4-4h14`,key:`84bu3i`}],[`path`,{d:`m7 22-4-4 4-4`,key:`1wqhfi`}],[`path`,{d:`M21 13v1a4 4 0 0 1-4 4H3`,key:`1rx37r`}]]};Tl.node;var El=el(Tl),I={name:`trash`,size:24,node:[[`path`,{d:`M10 11v6`,key:`nco0om`}],[`path`,{d:`M14 11v6`,key:`outv1u`}],[`path`,{d:`M19 6v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V6`,key:`miytrc`}],[`path`,{d:`M3 6h18`,key:`d0wm0j`}],[`path`,{d:`M8 6V4a2 2 0 0 1 2-2h4a2 2 0 0 1 2 2v2`,key:`e791ji`}]],aliases:[`trash-2`]};I.node;var L=el(I),eu={name:`triangle-exclamation-point`,size:24,node:[[`path`,{d:`m21.73 18-8-14a2 2 0 0 0-3.48 0l-8 14A2 2 0 0 0 4 21h16a2 2 0 0 0 1.73-3`,key:`wmoenq`}],[`path`,{d:`M12 9v4`,key:`juzpu7`}],[`path`,{d:`M12 17h.01`,key:`p32p05`}]],aliases:[`alert-triangle`,`triangle-alert`]};eu.node;var tu=el(eu),nu={name:`x`,size:24,node:[[`path`,{d:`M18 6 6 18`,key:`1bl5f8`}],[`path`,{d:`m6 6 12 12`,key:`d8bk6v`}]]};nu.node;var ru=el(nu),iu={badge:`_badge_134az_1`,notice:`_notice_134az_3`,avatar:`_avatar_134az_5`,agent:`_agent_134az_6`,small:`_small_134az_7`};function au(...e){return e.filter(Boolean).join(` `)}var ou=t((e=>{var t=Symbol.for(`react.transitional.element`);function n(e,n,r){var i=null;if(r!==void 0&&(i=``+r),n.key!==void 0&&(i=``+n.key),`key`in n)for(var a in r={},n)a!==`key`&&(r[a]=n[a]);else r=n;return n=r.ref,{$$typeof:t,type:e,key:i,ref:n===void 0?null:n,props:r}}e.Fragment=Symbol.for(`react.fragment`),e.jsx=n,e.jsxs=n})),su=t(((e,t)=>{t.exports=ou()})),R=su();function cu({tone:e=`neutral`,icon:t,spin:n,title:r,children:i}){return R.jsxs(`span`,{className:iu.badge,"data-tone":e,title:r,children:[t&&R.jsx(t,{"aria-hidden":!0,className:au(n&&`spin`)}),i]})}var lu={neutral:Sl,accent:Sl,info:Sl,success:cl,warning:tu,danger:ul};function uu({tone:e=`info`,action:t,children:n}){let r=lu[e];return R.jsxs(`div`,{className:iu.notice,"data-tone":e,role:e===`danger`?`alert`:void 0,children:[R.jsx(r,{"aria-hidden":!0}),R.jsx(`div`,{className:`grow`,children:n}),t]})}var du=[`accent`,`success`,`warning`,`info`];function fu({name:e,agent:t,small:n}){let r=Array.from(e.trim()),i=r.reduce((e,t)=>e+t.charCodeAt(0),0);return R.jsx(`span`,{"aria-hidden":!0,className:au(iu.avatar,t&&iu.agent,n&&iu.small),"data-tone":du[i%du.length],children:r[0]?.toUpperCase()})}var pu={button:`_button_iru2i_1`,secondary:`_secondary_iru2i_4`,ghost:`_ghost_iru2i_5`,primary:`_primary_iru2i_7`,danger:`_danger_iru2i_8`,small:`_small_iru2i_11`,square:`_square_iru2i_13`};function mu(e){let t=new Set;return{get:()=>e,set:n=>{e=n;for(let e of[...t])e()},subscribe:e=>(t.add(e),()=>void t.delete(e))}}function hu(e){return b.useSyncExternalStore(e.subscribe,e.get,e.get)}var gu={toasts:`_toasts_wle51_1`,toast:`_toast_wle51_1`},_u=mu([]),vu=0;function yu(e){_u.set(_u.get().filter(t=>t.id!==e))}function bu(e,t=`success`){let n=++vu;_u.set([..._u.get().filter(t=>t.message!==e).slice(-3),{id:n,message:e,tone:t}]),setTimeout(()=>yu(n),t===`danger`?12e3:4e3)}function xu(){return R.jsx(`div`,{className:gu.toasts,"aria-live":`polite`,children:hu(_u).map(({id:e,message:t,tone:n})=>R.jsxs(`div`,{className:gu.toast,"data-tone":n,children:[n===`danger`?R.jsx(ul,{"aria-hidden":!0}):R.jsx(cl,{"aria-hidden":!0}),R.jsx(`span`,{className:`grow`,children:t}),R.jsx(`button`,{type:`button`,"aria-label":`Dismiss`,onClick:()=>yu(e),children:R.jsx(ru,{"aria-hidden":!0})})]},e))})}function Su({variant:e=`secondary`,small:t,icon:n,pending:r,className:i,children:a,onClick:o,...s}){return R.jsxs(`button`,{type:`button`,className:au(pu.button,pu[e],t&&pu.small,i),"aria-disabled":r||void 0,onClick:r?e=>e.preventDefault():o,...s,children:[r?R.jsx(wl,{"aria-hidden":!0,className:`spin`}):n&&R.jsx(n,{"aria-hidden":!0}),a]})}function Cu({label:e,className:t,...n}){return R.jsx(Su,{variant:`ghost`,"aria-label":e,title:e,className:au(pu.square,t),...n})}function wu({variant:e=`secondary`,small:t,icon:n,className:r,children:i,...a}){return R.jsxs(bs,{className:au(pu.button,pu[e],t&&pu.small,r),...a,children:[n&&R.jsx(n,{"aria-hidden":!0}),i]})}function Tu({text:e,label:t=`Copy`}){let[n,r]=b.useState(!1);async function i(){try{await navigator.clipboard.writeText(e),r(!0),setTimeout(()=>r(!1),1500)}catch{bu(`The browser does not let this page copy. Select the text and copy it instead.`,`danger`)}}return R.jsx(Cu,{small:!0,icon:n?nl:bl,label:n?`Copied`:t,onClick:()=>void i()})}var Eu={block:`_block_ktnpe_1`,wrap:`_wrap_ktnpe_3`,copy:`_copy_ktnpe_4`},ed=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),td={},nd={},rd=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},id=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return rd(td,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?nd[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:ed,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete nd[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(nd[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},ad=(e,t,n)=>id(e,t,n).then(e=>e?.()),od=mu(null),sd=3e4;function cd({code:e,language:t,wrap:n,maxHeight:r}){let i=hu(od);b.useEffect(()=>{t&&!i&&id(()=>import(`./highlight-Dv2l7TRp.js`),__vite__mapDeps([0,1])).then(od.set,()=>void 0)},[t,i]);let a=b.useMemo(()=>i&&t&&e.length<=sd?i.highlight(e,t):e,[i,e,t]);return R.jsxs(`div`,{className:Eu.block,children:[R.jsx(`pre`,{tabIndex:0,className:au(n&&Eu.wrap),style:{maxHeight:r},children:R.jsx(`code`,{children:a})}),R.jsx(`span`,{className:Eu.copy,children:R.jsx(Tu,{text:e})})]})}var ld={NAME:`Name`,DOCUMENT:`Document`,OPERATION_DEFINITION:`OperationDefinition`,VARIABLE_DEFINITION:`VariableDefinition`,SELECTION_SET:`SelectionSet`,FIELD:`Field`,ARGUMENT:`Argument`,FRAGMENT_SPREAD:`FragmentSpread`,INLINE_FRAGMENT:`InlineFragment`,FRAGMENT_DEFINITION:`FragmentDefinition`,VARIABLE:`Variable`,INT:`IntValue`,FLOAT:`FloatValue`,STRING:`StringValue`,BOOLEAN:`BooleanValue`,NULL:`NullValue`,ENUM:`EnumValue`,LIST:`ListValue`,OBJECT:`ObjectValue`,OBJECT_FIELD:`ObjectField`,DIRECTIVE:`Directive`,NAMED_TYPE:`NamedType`,LIST_TYPE:`ListType`,NON_NULL_TYPE:`NonNullType`},ud=class extends Error{constructor(e,t,n,r,i,a,o){super(e),this.name=`GraphQLError`,this.message=e,i&&(this.path=i),t&&(this.nodes=Array.isArray(t)?t:[t]),n&&(this.source=n),r&&(this.positions=r),a&&(this.originalError=a);var s=o;if(!s&&a){var c=a.extensions;c&&typeof c==`object`&&(s=c)}this.extensions=s||{}}toJSON(){return{...this,message:this.message}}toString(){return this.message}get[Symbol.toStringTag](){return`GraphQLError`}},z,B;function dd(e){return new ud(`Syntax Error: Unexpected token at ${B} in ${e}`)}function fd(e){if(e.lastIndex=B,e.test(z))return z.slice(B,B=e.lastIndex)}var pd=/ +(?=[^\s])/y;function md(e){for(var t=e.split(`
`),n=``,r=0,i=0,a=t.length-1,o=0;o<t.length;o++)pd.lastIndex=0,pd.test(t[o])&&(o&&(!r||pd.lastIndex<r)&&(r=pd.lastIndex),i||=o,a=o);for(var s=i;s<=a;s++)s!==i&&(n+=`
`),n+=t[s].slice(r).replace(/\\"""/g,`"""`);return n}function V(){for(var e=0|z.charCodeAt(B++);e===9||e===10||e===13||e===32||e===35||e===44||e===65279;e=0|z.charCodeAt(B++))if(e===35)for(;(e=0|z.charCodeAt(B++))&&e!==10&&e!==13;);B--}function hd(){for(var e=B,t=0|z.charCodeAt(B++);t>=48&&t<=57||t>=65&&t<=90||t===95||t>=97&&t<=122;t=0|z.charCodeAt(B++));if(e===B-1)throw dd(`Name`);var n=z.slice(e,--B);return V(),n}function gd(){return{kind:`Name`,value:hd()}}var _d=/(?:"""|(?:[\s\S]*?[^\\])""")/y,vd=/(?:(?:\.\d+)?[eE][+-]?\d+|\.\d+)/y;function yd(e){var t;switch(z.charCodeAt(B)){case 91:B++,V();for(var n=[];z.charCodeAt(B)!==93;)n.push(yd(e));return B++,V(),{kind:`ListValue`,values:n};case 123:B++,V();for(var r=[];z.charCodeAt(B)!==125;){var i=gd();if(z.charCodeAt(B++)!==58)throw dd(`ObjectField`);V(),r.push({kind:`ObjectField`,name:i,value:yd(e)})}return B++,V(),{kind:`ObjectValue`,fields:r};case 36:if(e)throw dd(`Variable`);return B++,{kind:`Variable`,name:gd()};case 34:if(z.charCodeAt(B+1)===34&&z.charCodeAt(B+2)===34){if(B+=3,(t=fd(_d))==null)throw dd(`StringValue`);return V(),{kind:`StringValue`,value:md(t.slice(0,-3)),block:!0}}var a=B,o;B++;var s=!1;for(o=0|z.charCodeAt(B++);o===92&&(B++,s=!0)||o!==10&&o!==13&&o!==34&&o;o=0|z.charCodeAt(B++));if(o!==34)throw dd(`StringValue`);return t=z.slice(a,B),V(),{kind:`StringValue`,value:s?JSON.parse(t):t.slice(1,-1),block:!1};case 45:case 48:case 49:case 50:case 51:case 52:case 53:case 54:case 55:case 56:case 57:for(var c=B++,l;(l=0|z.charCodeAt(B++))>=48&&l<=57;);var u=z.slice(c,--B);if((l=z.charCodeAt(B))===46||l===69||l===101){if((t=fd(vd))==null)throw dd(`FloatValue`);return V(),{kind:`FloatValue`,value:u+t}}return V(),{kind:`IntValue`,value:u};case 110:if(z.charCodeAt(B+1)===117&&z.charCodeAt(B+2)===108&&z.charCodeAt(B+3)===108)return B+=4,V(),{kind:`NullValue`};break;case 116:if(z.charCodeAt(B+1)===114&&z.charCodeAt(B+2)===117&&z.charCodeAt(B+3)===101)return B+=4,V(),{kind:`BooleanValue`,value:!0};break;case 102:if(z.charCodeAt(B+1)===97&&z.charCodeAt(B+2)===108&&z.charCodeAt(B+3)===115&&z.charCodeAt(B+4)===101)return B+=5,V(),{kind:`BooleanValue`,value:!1}}return{kind:`EnumValue`,value:hd()}}function bd(e){if(z.charCodeAt(B)===40){var t=[];B++,V();do{var n=gd();if(z.charCodeAt(B++)!==58)throw dd(`Argument`);V(),t.push({kind:`Argument`,name:n,value:yd(e)})}while(z.charCodeAt(B)!==41);return B++,V(),t}}function xd(e){if(z.charCodeAt(B)===64){var t=[];do B++,t.push({kind:`Directive`,name:gd(),arguments:bd(e)});while(z.charCodeAt(B)===64);return t}}function Sd(){for(var e=0;z.charCodeAt(B)===91;)e++,B++,V();var t={kind:`NamedType`,name:gd()};do if(z.charCodeAt(B)===33&&(B++,V(),t={kind:`NonNullType`,type:t}),e){if(z.charCodeAt(B++)!==93)throw dd(`NamedType`);V(),t={kind:`ListType`,type:t}}while(e--);return t}function Cd(){if(z.charCodeAt(B++)!==123)throw dd(`SelectionSet`);return V(),wd()}function wd(){var e=[];do if(z.charCodeAt(B)===46){if(z.charCodeAt(++B)!==46||z.charCodeAt(++B)!==46)throw dd(`SelectionSet`);switch(B++,V(),z.charCodeAt(B)){case 64:e.push({kind:`InlineFragment`,typeCondition:void 0,directives:xd(!1),selectionSet:Cd()});break;case 111:z.charCodeAt(B+1)===110?(B+=2,V(),e.push({kind:`InlineFragment`,typeCondition:{kind:`NamedType`,name:gd()},directives:xd(!1),selectionSet:Cd()})):e.push({kind:`FragmentSpread`,name:gd(),directives:xd(!1)});break;case 123:B++,V(),e.push({kind:`InlineFragment`,typeCondition:void 0,directives:void 0,selectionSet:wd()});break;default:e.push({kind:`FragmentSpread`,name:gd(),directives:xd(!1)})}}else{var t=gd(),n=void 0;z.charCodeAt(B)===58&&(B++,V(),n=t,t=gd());var r=bd(!1),i=xd(!1),a=void 0;z.charCodeAt(B)===123&&(B++,V(),a=wd()),e.push({kind:`Field`,alias:n,name:t,arguments:r,directives:i,selectionSet:a})}while(z.charCodeAt(B)!==125);return B++,V(),{kind:`SelectionSet`,selections:e}}function Td(){if(V(),z.charCodeAt(B)===40){var e=[];B++,V();do{var t=void 0;if(z.charCodeAt(B)===34&&(t=yd(!0)),z.charCodeAt(B++)!==36)throw dd(`Variable`);var n=gd();if(z.charCodeAt(B++)!==58)throw dd(`VariableDefinition`);V();var r=Sd(),i=void 0;z.charCodeAt(B)===61&&(B++,V(),i=yd(!0)),V();var a={kind:`VariableDefinition`,variable:{kind:`Variable`,name:n},type:r,defaultValue:i,directives:xd(!0)};t&&(a.description=t),e.push(a)}while(z.charCodeAt(B)!==41);return B++,V(),e}}function Ed(e){var t=gd();if(z.charCodeAt(B++)!==111||z.charCodeAt(B++)!==110)throw dd(`FragmentDefinition`);V();var n={kind:`FragmentDefinition`,name:t,typeCondition:{kind:`NamedType`,name:gd()},directives:xd(!1),selectionSet:Cd()};return e&&(n.description=e),n}function ef(){var e=[];do{var t=void 0;if(z.charCodeAt(B)===34&&(t=yd(!0)),z.charCodeAt(B)===123){if(t)throw dd(`Document`);B++,V(),e.push({kind:`OperationDefinition`,operation:`query`,name:void 0,variableDefinitions:void 0,directives:void 0,selectionSet:wd()})}else{var n=hd();switch(n){case`fragment`:e.push(Ed(t));break;case`query`:case`mutation`:case`subscription`:var r,i=void 0;(r=z.charCodeAt(B))!==40&&r!==64&&r!==123&&(i=gd());var a={kind:`OperationDefinition`,operation:n,name:i,variableDefinitions:Td(),directives:xd(!1),selectionSet:Cd()};t&&(a.description=t),e.push(a);break;default:throw dd(`Document`)}}}while(B<z.length);return e}function tf(e,t,n){for(var r=``,i=0;i<e.length;i++)i&&(r+=t),r+=n(e[i]);return r}var nf=`
`,rf={OperationDefinition(e){var t=``;e.description&&(t+=rf.StringValue(e.description)+`
`),t+=e.operation,e.name&&(t+=` `+e.name.value),e.variableDefinitions&&e.variableDefinitions.length&&(e.name||(t+=` `),t+=`(`+tf(e.variableDefinitions,`, `,rf.VariableDefinition)+`)`),e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive));var n=rf.SelectionSet(e.selectionSet);return t===`query`?n:t+` `+n},VariableDefinition(e){var t=``;return e.description&&(t+=rf.StringValue(e.description)+` `),t+=rf.Variable(e.variable)+`: `+af(e.type),e.defaultValue&&(t+=` = `+af(e.defaultValue)),e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive)),t},Field(e){var t=e.alias?e.alias.value+`: `+e.name.value:e.name.value;if(e.arguments&&e.arguments.length){var n=tf(e.arguments,`, `,rf.Argument);t.length+n.length+2>80?t+=`(`+(nf+=`  `)+tf(e.arguments,nf,rf.Argument)+(nf=nf.slice(0,-2))+`)`:t+=`(`+n+`)`}return e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive)),e.selectionSet&&e.selectionSet.selections.length&&(t+=` `+rf.SelectionSet(e.selectionSet)),t},StringValue(e){return e.block?function(e){return`"""
`+e.replace(/"""/g,`\\"""`)+`
"""`}(e.value).replace(/\n/g,nf):function(e){return JSON.stringify(e)}(e.value)},BooleanValue:e=>``+e.value,NullValue:e=>`null`,IntValue:e=>e.value,FloatValue:e=>e.value,EnumValue:e=>e.value,Name:e=>e.value,Variable:e=>`$`+e.name.value,ListValue:e=>`[`+tf(e.values,`, `,af)+`]`,ObjectValue:e=>`{`+tf(e.fields,`, `,rf.ObjectField)+`}`,ObjectField:e=>e.name.value+`: `+af(e.value),Document(e){return!e.definitions||!e.definitions.length?``:tf(e.definitions,`

`,af)},SelectionSet:e=>`{`+(nf+=`  `)+tf(e.selections,nf,af)+(nf=nf.slice(0,-2))+`}`,Argument:e=>e.name.value+`: `+af(e.value),FragmentSpread(e){var t=`...`+e.name.value;return e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive)),t},InlineFragment(e){var t=`...`;return e.typeCondition&&(t+=` on `+e.typeCondition.name.value),e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive)),t+=` `+rf.SelectionSet(e.selectionSet)},FragmentDefinition(e){var t=``;return e.description&&(t+=rf.StringValue(e.description)+`
`),t+=`fragment `+e.name.value,t+=` on `+e.typeCondition.name.value,e.directives&&e.directives.length&&(t+=` `+tf(e.directives,` `,rf.Directive)),t+` `+rf.SelectionSet(e.selectionSet)},Directive(e){var t=`@`+e.name.value;return e.arguments&&e.arguments.length&&(t+=`(`+tf(e.arguments,`, `,rf.Argument)+`)`),t},NamedType:e=>e.name.value,ListType:e=>`[`+af(e.type)+`]`,NonNullType:e=>af(e.type)+`!`},af=e=>rf[e.kind](e),of=()=>{},sf=of;function cf(e){return{tag:0,0:e}}function lf(e){return{tag:1,0:e}}var uf=()=>typeof Symbol==`function`&&Symbol.asyncIterator||`@@asyncIterator`,df=e=>e;function ff(e){return t=>n=>{var r=sf;t((t=>{t===0?n(0):t.tag===0?(r=t[0],n(t)):e(t[0])?n(t):r(0)}))}}function pf(e){return t=>n=>t((t=>{t===0||t.tag===0?n(t):n(lf(e(t[0])))}))}function mf(e){return t=>n=>{var r=[],i=sf,a=!1,o=!1;t((t=>{o||(t===0?(o=!0,r.length||n(0)):t.tag===0?i=t[0]:(a=!1,(function(e){var t=sf;e((e=>{if(e===0){if(r.length){var s=r.indexOf(t);s>-1&&(r=r.slice()).splice(s,1),r.length||(o?n(0):a||(a=!0,i(0)))}}else e.tag===0?(r.push(t=e[0]),t(0)):r.length&&(n(e),t(0))}))})(e(t[0])),a||(a=!0,i(0))))})),n(cf((e=>{if(e===1){o||(o=!0,i(1));for(var t=0,n=r,s=r.length;t<s;t++)n[t](1);r.length=0}else{!o&&!a?(a=!0,i(0)):a=!1;for(var c=0,l=r,u=r.length;c<u;c++)l[c](0)}})))}}function hf(e){return function(e){return mf(df)(e)}(Tf(e))}function gf(e){return t=>n=>{var r=!1;t((t=>{if(!r){if(t===0)r=!0,n(0),e();else if(t.tag===0){var i=t[0];n(cf((t=>{t===1?(r=!0,i(1),e()):i(t)})))}else n(t)}}))}}function _f(e){return t=>n=>{var r=!1;t((t=>{if(!r){if(t===0)r=!0,n(0);else if(t.tag===0){var i=t[0];n(cf((e=>{e===1&&(r=!0),i(e)})))}else e(t[0]),n(t)}}))}}function vf(e){return t=>n=>t((t=>{t===0?n(0):t.tag===0?(n(t),e()):n(t)}))}function yf(e){var t=[],n=sf,r=!1;return i=>{t.push(i),t.length===1&&e((e=>{if(e===0){for(var i=0,a=t,o=t.length;i<o;i++)a[i](0);t.length=0}else if(e.tag===0)n=e[0];else{r=!1;for(var s=0,c=t,l=t.length;s<l;s++)c[s](e)}})),i(cf((e=>{if(e===1){var a=t.indexOf(i);a>-1&&(t=t.slice()).splice(a,1),t.length||n(1)}else r||(r=!0,n(0))})))}}function bf(e){return t=>n=>{var r=sf,i=sf,a=!1,o=!1,s=!1,c=!1;t((t=>{if(!c){if(t===0)c=!0,s||n(0);else if(t.tag===0)r=t[0];else{s&&(i(1),i=sf),a?a=!1:(a=!0,r(0));{let l=e(t[0]);s=!0,l((e=>{s&&(e===0?(s=!1,c?n(0):a||(a=!0,r(0))):e.tag===0?(o=!1,(i=e[0])(0)):(n(e),o?o=!1:i(0)))}))}}}})),n(cf((e=>{e===1?(c||(c=!0,r(1)),s&&(s=!1,i(1))):(!c&&!a&&(a=!0,r(0)),s&&!o&&(o=!0,i(0)))})))}}function xf(e){return t=>n=>{var r=sf,i=!1,a=0;t((t=>{i||(t===0?(i=!0,n(0)):t.tag===0?e<=0?(i=!0,n(0),t[0](1)):r=t[0]:a++<e?(n(t),!i&&a>=e&&(i=!0,n(0),r(1))):n(t))})),n(cf((t=>{t===1&&!i?(i=!0,r(1)):t===0&&!i&&a<e&&r(0)})))}}function Sf(e){return t=>n=>{var r=sf,i=sf,a=!1;t((t=>{a||(t===0?(a=!0,i(1),n(0)):t.tag===0?(r=t[0],e((e=>{e===0||(e.tag===0?(i=e[0])(0):(a=!0,i(1),r(1),n(0)))}))):n(t))})),n(cf((e=>{e===1&&!a?(a=!0,r(1),i(1)):a||r(0)})))}}function Cf(e,t){return n=>r=>{var i=sf,a=!1;n((n=>{a||(n===0?(a=!0,r(0)):n.tag===0?(i=n[0],r(n)):e(n[0])?r(n):(a=!0,t&&r(n),r(0),i(1)))}))}}function wf(e){return t=>{var n=e[uf()]&&e[uf()]()||e,r=!1,i=!1,a=!1,o;t(cf((async e=>{if(e===1)r=!0,n.return&&n.return();else if(i)a=!0;else{for(a=i=!0;a&&!r;)if((o=await n.next()).done)r=!0,n.return&&await n.return(),t(0);else try{a=!1,t(lf(o.value))}catch(e){if(n.throw)(r=!!(await n.throw(e)).done)&&t(0);else throw e}i=!1}})))}}var Tf=function(e){return e[uf()]?wf(e):t=>{var n=e[Symbol.iterator](),r=!1,i=!1,a=!1,o;t(cf((e=>{if(e===1)r=!0,n.return&&n.return();else if(i)a=!0;else{for(a=i=!0;a&&!r;)if((o=n.next()).done)r=!0,n.return&&n.return(),t(0);else try{a=!1,t(lf(o.value))}catch(e){if(n.throw)(r=!!n.throw(e).done)&&t(0);else throw e}i=!1}})))}};function Ef(e){return t=>{var n=!1;t(cf((r=>{r===1?n=!0:n||(n=!0,t(lf(e)),t(0))})))}}function ep(e){return t=>{var n=sf,r=!1;return t((t=>{t===0?r=!0:t.tag===0?(n=t[0])(0):r||(e(t[0]),n(0))})),{unsubscribe(){r||(r=!0,n(1))}}}}function tp(e){return new Promise((t=>{var n=sf,r;e((e=>{e===0?Promise.resolve(r).then(t):e.tag===0?(n=e[0])(0):(r=e[0],n(0))}))}))}var np=e=>e&&typeof e.message==`string`&&(e.extensions||e.name===`GraphQLError`)?e:typeof e==`object`&&typeof e.message==`string`?new ud(e.message,e.nodes,e.source,e.positions,e.path,e,e.extensions||{}):new ud(e),rp=class extends Error{constructor(e){var t=(e.graphQLErrors||[]).map(np),n=((e,t)=>{var n=``;if(e)return`[Network] ${e.message}`;if(t)for(var r=0,i=t.length;r<i;r++)n&&(n+=`
`),n+=`[GraphQL] ${t[r].message}`;return n})(e.networkError,t);super(n),this.name=`CombinedError`,this.message=n,this.graphQLErrors=t,this.networkError=e.networkError,this.response=e.response}toString(){return this.message}},ip=(e,t)=>{for(var n=0|(t||5381),r=0,i=0|e.length;r<i;r++)n=(n<<5)+n+e.charCodeAt(r);return n},H=new Set,U=new WeakMap,ap=(e,t)=>{if(e===null||H.has(e))return`null`;if(typeof e!=`object`)return JSON.stringify(e)||``;if(e.toJSON)return ap(e.toJSON(),t);if(Array.isArray(e)){for(var n=`[`,r=0,i=e.length;r<i;r++)n.length>1&&(n+=`,`),n+=ap(e[r],t)||`null`;return n+=`]`}if(!t&&(lp!==cp&&e instanceof lp||up!==cp&&e instanceof up))return`null`;var a=Object.keys(e).sort();if(!a.length&&e.constructor&&Object.getPrototypeOf(e).constructor!==Object.prototype.constructor){var o=U.get(e)||Math.random().toString(36).slice(2);return U.set(e,o),ap({__key:o},t)}H.add(e);for(var s=`{`,c=0,l=a.length;c<l;c++){var u=ap(e[a[c]],t);u&&(s.length>1&&(s+=`,`),s+=ap(a[c],t)+`:`+u)}return H.delete(e),s+=`}`},op=(e,t,n)=>{if(!(typeof n!=`object`||!n||n.toJSON||H.has(n))){if(Array.isArray(n))for(var r=0,i=n.length;r<i;r++)op(e,`${t}.${r}`,n[r]);else if(n instanceof lp||n instanceof up)e.set(t,n);else for(var a in H.add(n),n)op(e,`${t}.${a}`,n[a])}},sp=(e,t)=>(H.clear(),ap(e,t||!1)),cp=class{},lp=typeof File<`u`?File:cp,up=typeof Blob<`u`?Blob:cp,dp=/("{3}[\s\S]*"{3}|"(?:\\.|[^"])*")/g,fp=/(?:#[^\n\r]+)?(?:[\r\n]+|$)/g,pp=(e,t)=>t%2==0?e.replace(fp,`
`):e,mp=e=>e.split(dp).map(pp).join(``).trim(),hp=new Map,gp=new Map,_p=e=>{var t;return typeof e==`string`?t=mp(e):e.loc&&gp.get(e.__key)===e?t=e.loc.source.body:(t=hp.get(e)||mp((nf=`
`,rf[e.kind]?rf[e.kind](e):``)),hp.set(e,t)),typeof e!=`string`&&!e.loc&&(e.loc={start:0,end:t.length,source:{body:t,name:`gql`,locationOffset:{line:1,column:1}}}),t},vp=e=>{var t;if(e.documentId)t=ip(e.documentId);else if(t=ip(_p(e)),e.definitions){var n=xp(e);n&&(t=ip(`
# ${n}`,t))}return t},yp=e=>{var t,n;return typeof e==`string`?(t=vp(e),n=gp.get(t)||function(e,t){return z=e.body?e.body:e,B=0,V(),t&&t.noLocation?{kind:`Document`,definitions:ef()}:{kind:`Document`,definitions:ef(),loc:{start:0,end:z.length,startToken:void 0,endToken:void 0,source:{body:z,name:`graphql.web`,locationOffset:{line:1,column:1}}}}}(e,{noLocation:!0})):(t=e.__key||vp(e),n=gp.get(t)||e),n.loc||_p(n),n.__key=t,gp.set(t,n),n},bp=(e,t,n)=>{var r=t||{},i=yp(e),a=sp(r,!0),o=i.__key;return a!==`{}`&&(o=ip(a,o)),{key:o,query:i,variables:r,extensions:n}},xp=e=>{for(var t=0,n=e.definitions.length;t<n;t++){var r=e.definitions[t];if(r.kind===ld.OPERATION_DEFINITION)return r.name?r.name.value:void 0}},Sp=(e,t,n)=>{var r=t.payload||t;if(!(`data`in r||`errors`in r&&Array.isArray(r.errors)))throw Error(`No Content`);var i=e.kind===`subscription`;return{operation:e,data:r.data,error:Array.isArray(r.errors)?new rp({graphQLErrors:r.errors,response:n}):void 0,extensions:r.extensions?{...r.extensions}:void 0,hasNext:t.hasNext==null?i:t.hasNext,stale:!1}},Cp=(e,t)=>{if(typeof e==`object`&&e){if(Array.isArray(e)){e=[...e];for(var n=0,r=t.length;n<r;n++)e[n]=Cp(e[n],t[n]);return e}if(!e.constructor||e.constructor===Object){for(var i in e={...e},t)e[i]=Cp(e[i],t[i]);return e}}return t},wp=(e,t,n,r)=>{var i=e.error?e.error.graphQLErrors:[],a=!!e.extensions||!!(t.payload||t).extensions,o={...e.extensions,...(t.payload||t).extensions},s=t.incremental;`path`in t&&(s=[t]);var c={data:e.data};if(s)for(var l=function(){var e=s[u];Array.isArray(e.errors)&&i.push(...e.errors),e.extensions&&(Object.assign(o,e.extensions),a=!0);var t=`data`,n=c,l=[];if(e.path)l=e.path;else if(r){var d=r.find((t=>t.id===e.id));l=e.subPath?[...d.path,...e.subPath]:d.path}for(var f=0,p=l.length;f<p;t=l[f++])n=n[t]=Array.isArray(n[t])?[...n[t]]:{...n[t]};if(e.items)for(var m=+t>=0?t:0,h=0,g=e.items.length;h<g;h++)n[m+h]=Cp(n[m+h],e.items[h]);else e.data!==void 0&&(n[t]=Cp(n[t],e.data))},u=0,d=s.length;u<d;u++)l();else c.data=(t.payload||t).data||e.data,i=t.errors||t.payload&&t.payload.errors||i;return{operation:e.operation,data:c.data,error:i.length?new rp({graphQLErrors:i,response:n}):void 0,extensions:a?o:void 0,hasNext:t.hasNext==null?e.hasNext:t.hasNext,stale:!1}},Tp=(e,t,n)=>({operation:e,data:void 0,error:new rp({networkError:t,response:n}),extensions:void 0,hasNext:!1,stale:!1}),Ep=(e,t)=>{var n=e.kind===`query`&&e.context.preferGetMethod;if(!n||!t)return e.context.url;var r=em(e.context.url);for(var i in t){var a=t[i];a&&r[1].set(i,typeof a==`object`?sp(a):a)}var o=r.join(`?`);return o.length>2047&&n!==`force`?(e.context.preferGetMethod=!1,e.context.url):o},em=e=>{var t=e.indexOf(`?`);return t>-1?[e.slice(0,t),new URLSearchParams(e.slice(t+1))]:[e,new URLSearchParams]},tm=(e,t)=>{if(t&&!(e.kind===`query`&&e.context.preferGetMethod)){var n=sp(t),r=(e=>{var t=new Map;return(lp!==cp||up!==cp)&&(H.clear(),op(t,`variables`,e)),t})(t.variables);if(r.size){var i=new FormData;i.append(`operations`,n),i.append(`map`,sp({...[...r.keys()].map((e=>[e]))}));var a=0;for(var o of r.values())i.append(``+a++,o);return i}return n}},nm=(e,t)=>{var n={accept:e.kind===`subscription`?`text/event-stream, multipart/mixed`:`application/graphql-response+json, application/graphql+json, application/json, text/event-stream, multipart/mixed`},r=(typeof e.context.fetchOptions==`function`?e.context.fetchOptions():e.context.fetchOptions)||{};if(r.headers){if((e=>`has`in e&&!Object.keys(e).length)(r.headers))r.headers.forEach(((e,t)=>{n[t]=e}));else if(Array.isArray(r.headers))r.headers.forEach(((e,t)=>{Array.isArray(e)?n[e[0]]?n[e[0]]=`${n[e[0]]},${e[1]}`:n[e[0]]=e[1]:n[t]=e}));else for(var i in r.headers)n[i.toLowerCase()]=r.headers[i]}var a=tm(e,t);return typeof a==`string`&&!n[`content-type`]&&(n[`content-type`]=`application/json`),{...r,method:a?`POST`:`GET`,body:a,headers:n}},rm=/boundary="?([^=";]+)"?/i,im=/data: ?([^\n]+)/;async function*am(e){if(e.body[Symbol.asyncIterator])for await(var t of e.body)yield t;else{var n=e.body.getReader(),r;try{for(;!(r=await n.read()).done;)yield r.value}finally{n.cancel()}}}async function*om(e,t){var n=typeof TextDecoder<`u`?new TextDecoder:null,r=``,i;for await(var a of e)for(r+=a.constructor.name===`Buffer`?a.toString():n.decode(a,{stream:!0});(i=r.indexOf(t))>-1;)yield r.slice(0,i),r=r.slice(i+t.length)}async function*sm(e,t,n){var r=!0,i=null,a;try{yield await Promise.resolve();var o=(a=await(e.context.fetch||fetch)(t,n)).headers.get(`Content-Type`)||``,s=/multipart\/mixed/i.test(o)?async function*(e,t){var n=e.match(rm),r=`--`+(n?n[1]:`-`),i=!0,a;for await(var o of om(am(t),`\r
`+r)){if(i){i=!1;var s=o.indexOf(r);if(s>-1)o=o.slice(s+r.length);else continue}try{yield a=JSON.parse(o.slice(o.indexOf(`\r
\r
`)+4))}catch(e){if(!a)throw e}if(a&&!1===a.hasNext)break}a&&!1!==a.hasNext&&(yield{hasNext:!1})}(o,a):/text\/event-stream/i.test(o)?async function*(e){var t;for await(var n of om(am(e),`

`)){var r=n.match(im);if(r){var i=r[1];try{yield t=JSON.parse(i)}catch(e){if(!t)throw e}if(t&&!1===t.hasNext)break}}t&&!1!==t.hasNext&&(yield{hasNext:!1})}(a):/text\//i.test(o)?async function*(e){var t=await e.text();try{yield JSON.parse(t)}catch{throw Error(t)}}(a):async function*(e){yield JSON.parse(await e.text())}(a),c;for await(var l of s)l.pending&&!i?c=l.pending:l.pending&&(c=[...c,...l.pending]),i=i?wp(i,l,a,c):Sp(e,l,a),r=!1,yield i,r=!0;i||(yield i=Sp(e,{},a))}catch(t){if(!r)throw t;yield Tp(e,a&&(a.status<200||a.status>=300)&&a.statusText?Error(a.statusText):t,a)}}var cm=(e,t)=>{if(Array.isArray(e))for(var n=0,r=e.length;n<r;n++)cm(e[n],t);else if(typeof e==`object`&&e)for(var i in e)i===`__typename`&&typeof e[i]==`string`?t.add(e[i]):cm(e[i],t);return t},lm=e=>{if(`definitions`in e){for(var t=[],n=0,r=e.definitions.length;n<r;n++){var i=lm(e.definitions[n]);t.push(i)}return{...e,definitions:t}}if(`directives`in e&&e.directives&&e.directives.length){for(var a=[],o={},s=0,c=e.directives.length;s<c;s++){var l=e.directives[s],u=l.name.value;u[0]===`_`?u=u.slice(1):a.push(l),o[u]=l}e={...e,directives:a,_directives:o}}if(`selectionSet`in e){var d=[],f=e.kind===ld.OPERATION_DEFINITION;if(e.selectionSet){for(var p=0,m=e.selectionSet.selections.length;p<m;p++){var h=e.selectionSet.selections[p];f||=h.kind===ld.FIELD&&h.name.value===`__typename`&&!h.alias;var g=lm(h);d.push(g)}return f||d.push({kind:ld.FIELD,name:{kind:ld.NAME,value:`__typename`},_generated:!0}),{...e,selectionSet:{...e.selectionSet,selections:d}}}}return e},um=new Map,dm=e=>{var t=yp(e),n=um.get(t.__key);return n||(um.set(t.__key,n=lm(t)),Object.defineProperty(n,"__key",{value:t.__key,enumerable:!1})),n};function fm(e){var t=t=>e(t);return t.toPromise=()=>tp(xf(1)(ff((e=>!e.stale&&!e.hasNext))(t))),t.then=(e,n)=>t.toPromise().then(e,n),t.subscribe=e=>ep(e)(t),t}function pm(e,t,n){return{...t,kind:e,context:t.context?{...t.context,...n}:n||t.context}}var mm=(e,t)=>pm(e.kind,e,{meta:{...e.context.meta,...t}}),hm=()=>{},gm=({kind:e})=>e!==`mutation`&&e!==`query`,_m=e=>{var t=dm(e.query);if(t!==e.query){var n=pm(e.kind,e);return n.query=t,n}return e},vm=({forward:e,client:t,dispatchDebug:n})=>{var r=new Map,i=new Map,a=e=>e.kind===`query`&&e.context.requestPolicy!==`network-only`&&(e.context.requestPolicy===`cache-only`||r.has(e.key));return n=>hf([pf((e=>{var n=r.get(e.key),i=n||Sp(e,{data:null});return i={...i,operation:mm(e,{cacheOutcome:n?`hit`:`miss`})},e.context.requestPolicy===`cache-and-network`&&(i.stale=!0,ym(t,e)),i}))(ff((e=>!gm(e)&&a(e)))(n)),_f((e=>{var{operation:n}=e;if(n){var a=n.context.additionalTypenames||[];if(e.operation.kind!==`subscription`&&(a=(e=>[...cm(e,new Set)])(e.data).concat(a)),e.operation.kind===`mutation`||e.operation.kind===`subscription`){for(var o=new Set,s=0;s<a.length;s++){var c=a[s],l=i.get(c);l||i.set(c,l=new Set);for(var u of l.values())o.add(u);l.clear()}for(var d of o.values())r.has(d)&&(n=r.get(d).operation,r.delete(d),ym(t,n))}else if(n.kind===`query`&&e.data){r.set(n.key,e);for(var f=0;f<a.length;f++){var p=a[f],m=i.get(p);m||i.set(p,m=new Set),m.add(n.key)}}}}))(e(ff((e=>e.kind!==`query`||e.context.requestPolicy!==`cache-only`))(pf((e=>mm(e,{cacheOutcome:`miss`})))(hf([pf(_m)(ff((e=>!gm(e)&&!a(e)))(n)),ff((e=>gm(e)))(n)])))))])},ym=(e,t)=>e.reexecuteOperation(pm(t.kind,t,{requestPolicy:`network-only`})),bm=({forward:e,dispatchDebug:t})=>t=>hf([mf((e=>{var n=function(e){var t={query:void 0,documentId:void 0,operationName:xp(e.query),variables:e.variables||void 0,extensions:e.extensions};return`documentId`in e.query&&e.query.documentId&&(!e.query.definitions||!e.query.definitions.length)?t.documentId=e.query.documentId:e.extensions&&e.extensions.persistedQuery&&!e.extensions.persistedQuery.miss||(t.query=_p(e.query)),t}(e),r=Ep(e,n),i=nm(e,n);return Sf(ff((t=>t.kind===`teardown`&&t.key===e.key))(t))(function(e,t,n){var r;return typeof AbortController<`u`&&(n.signal=(r=new AbortController).signal),gf((()=>{r&&r.abort()}))(ff((e=>!!e))(wf(sm(e,t,n))))}(e,r,i))}))(ff((e=>e.kind!==`teardown`&&(e.kind!==`subscription`||!!e.context.fetchSubscriptions)))(t)),e(ff((e=>e.kind===`teardown`||e.kind===`subscription`&&!e.context.fetchSubscriptions))(t))]),xm=({dispatchDebug:e})=>e=>ff((e=>!1))(e),Sm=function e(t){var n=0,r=new Map,i=new Map,a=new Set,o=[],s={url:t.url,fetchSubscriptions:t.fetchSubscriptions,fetchOptions:t.fetchOptions,fetch:t.fetch,preferGetMethod:t.preferGetMethod==null?`within-url-limit`:t.preferGetMethod,requestPolicy:t.requestPolicy||`cache-first`},c=function(){var e,t;return{source:yf(function(e){return t=>{var n=!1,r=e({next(e){n||t(lf(e))},complete(){n||(n=!0,t(0))}});t(cf((e=>{e===1&&!n&&(n=!0,r())})))}}((n=>(e=n.next,t=n.complete,of)))),next(t){e&&e(t)},complete(){t&&t()}}}();function l(e){e.kind!==`mutation`&&e.kind!==`teardown`&&a.has(e.key)||(e.kind===`teardown`?a.delete(e.key):e.kind!==`mutation`&&a.add(e.key),c.next(e))}var u=!1;function d(e){if(e&&l(e),!u){for(u=!0;u&&(e=o.shift());)l(e);u=!1}}var f=e=>{var t=Sf(ff((t=>t.kind===`teardown`&&t.key===e.key))(c.source))(ff((t=>t.operation.kind===e.kind&&t.operation.key===e.key&&(!t.operation.context._instance||t.operation.context._instance===e.context._instance)))(g));return t=e.kind===`query`?bf((t=>{var n=Ef(t);return t.stale||t.hasNext?n:hf([n,pf((()=>(t.stale=!0,t)))(xf(1)(ff((t=>t.key===e.key))(c.source)))])}))(t):Cf((e=>!!e.hasNext),!0)(t),t=e.kind===`mutation`?vf((()=>{l(e)}))(t):gf((()=>{a.delete(e.key),r.delete(e.key),i.delete(e.key),u=!1;for(var t=o.length-1;t>=0;t--)o[t].key===e.key&&o.splice(t,1);l(pm(`teardown`,e,e.context))}))(_f((t=>{if(t.stale){if(!t.hasNext)a.delete(e.key);else for(var n=0;n<o.length;n++){var i=o[n];if(i.key===t.operation.key){a.delete(i.key);break}}}else t.hasNext||a.delete(e.key);r.set(e.key,t)}))(t)),yf(t)},p=this instanceof e?this:Object.create(e.prototype),m=Object.assign(p,{suspense:!!t.suspense,operations$:c.source,reexecuteOperation(e){if(e.kind===`teardown`)d(e);else if(e.kind===`mutation`)o.push(e),Promise.resolve().then(d);else if(i.has(e.key)){for(var t=!1,n=0;n<o.length;n++)o[n].key===e.key&&(o[n]=e,t=!0);t||a.has(e.key)&&e.context.requestPolicy!==`network-only`?a.delete(e.key):o.push(e),Promise.resolve().then(d)}},createRequestOperation(e,t,r){return r||={},pm(e,t,{_instance:e===`mutation`?n=n+1|0:void 0,...s,...r,requestPolicy:r.requestPolicy||s.requestPolicy,suspense:r.suspense||!1!==r.suspense&&m.suspense})},executeRequestOperation(e){return e.kind===`mutation`?fm(f(e)):fm(function(e){return t=>e()(t)}((()=>{var t=i.get(e.key);t||i.set(e.key,t=f(e)),t=vf((()=>{d(e)}))(t);var n=r.get(e.key);return e.kind===`query`&&n&&(n.stale||n.hasNext)?bf(Ef)(hf([t,ff((t=>t===r.get(e.key)))(Ef(n))])):t})))},executeQuery(e,t){var n=m.createRequestOperation(`query`,e,t);return m.executeRequestOperation(n)},executeSubscription(e,t){var n=m.createRequestOperation(`subscription`,e,t);return m.executeRequestOperation(n)},executeMutation(e,t){var n=m.createRequestOperation(`mutation`,e,t);return m.executeRequestOperation(n)},readQuery(e,t,n){var r=null;return ep((e=>{r=e}))(m.query(e,t,n)).unsubscribe(),r},query:(e,t,n)=>m.executeQuery(bp(e,t),n),subscription:(e,t,n)=>m.executeSubscription(bp(e,t),n),mutation:(e,t,n)=>m.executeMutation(bp(e,t),n)}),h=hm,g=yf((e=>({client:t,forward:n,dispatchDebug:r})=>e.reduceRight(((e,n)=>n({client:t,forward(t){return yf(e(yf(t)))},dispatchDebug(e){}})),n))(t.exchanges)({client:m,dispatchDebug:h,forward:xm({dispatchDebug:h})})(c.source));return function(e){ep((e=>{}))(e)}(g),m},Cm=[`MESSAGE_RECEIVED`,`AGENT_RUN_STARTED`,`AGENT_RUN_COMPLETED`,`APPROVAL_REQUESTED`,`APPROVAL_DECIDED`,`QUESTION_ASKED`,`QUESTION_SETTLED`,`CONVERSATION_CHANGED`],wm=new Set;function Tm(e){for(let t of wm)t(e)}function Em(){return{Authorization:`Bearer ${cc()??``}`}}var eh=new Sm({url:`/graphql`,exchanges:[vm,bm],preferGetMethod:!1,fetchOptions:()=>({headers:Em()})});function th({data:e,error:t}){if(!t&&e)return e;let n=ic(t?.graphQLErrors);throw n.code===`UNAUTHENTICATED`&&mc(),n}async function nh(e,t,n=`network-only`){return th(await eh.query(e.toString(),t,{requestPolicy:n}))}async function rh(e,t){let n=await eh.mutation(e.toString(),t);return Tm(`ANYTHING`),th(n)}function ih(e,{inline:t=!1,success:n}={}){let[r,i]=b.useState(0),[a,o]=b.useState();return{run:async function(r){i(e=>e+1),o(void 0);try{let t=await rh(e,r);return n&&bu(n),t}catch(e){let n=ac(e);o(n),t||bu(n.message,`danger`);return}finally{i(e=>e-1)}},pending:r>0,error:a}}var ah=r(_(),1),oh={dialog:`_dialog_1lfpj_1`,wide:`_wide_1lfpj_2`,header:`_header_1lfpj_3`,body:`_body_1lfpj_5`,footer:`_footer_1lfpj_6`},sh={form:`_form_1jglx_1`,field:`_field_1jglx_2`,label:`_label_1jglx_3`,control:`_control_1jglx_4`,checkbox:`_checkbox_1jglx_10`};function ch({label:e,hint:t,hideLabel:n,className:r,children:i}){let a=b.useId();return R.jsxs(`div`,{className:au(sh.field,r),children:[R.jsx(`label`,{htmlFor:a,className:n?`sr-only`:sh.label,children:e}),i({id:a,"aria-describedby":t?`${a}-hint`:void 0}),t&&R.jsx(`p`,{id:`${a}-hint`,className:`small muted`,children:t})]})}function lh({label:e,hint:t,hideLabel:n,className:r,mono:i,onValue:a,...o}){return R.jsx(ch,{label:e,hint:t,hideLabel:n,className:r,children:e=>R.jsx(`input`,{className:au(sh.control,i&&`mono`),onChange:e=>a?.(e.target.value),...e,...o})})}function uh({label:e,hint:t,hideLabel:n,className:r,mono:i,onValue:a,...o}){return R.jsx(ch,{label:e,hint:t,hideLabel:n,className:r,children:e=>R.jsx(`textarea`,{rows:4,className:au(sh.control,i&&`mono`),onChange:e=>a?.(e.target.value),...e,...o})})}function dh({label:e,hint:t,hideLabel:n,className:r,options:i,onValue:a,...o}){return R.jsx(ch,{label:e,hint:t,hideLabel:n,className:r,children:e=>R.jsx(`select`,{className:sh.control,onChange:e=>a(e.target.value),...e,...o,children:i.map(e=>R.jsx(`option`,{value:e.value,disabled:e.disabled,children:e.label},e.value))})})}function fh({label:e,hint:t,onValue:n,...r}){let i=b.useId();return R.jsxs(`div`,{className:sh.checkbox,children:[R.jsx(`input`,{id:i,type:`checkbox`,"aria-describedby":t?`${i}-hint`:void 0,onChange:e=>n?.(e.target.checked),...r}),R.jsx(`label`,{htmlFor:i,children:e}),t&&R.jsx(`p`,{id:`${i}-hint`,className:`small muted`,children:t})]})}function ph({onSubmit:e,className:t,...n}){return R.jsx(`form`,{className:au(sh.form,t),onSubmit:t=>{t.preventDefault(),t.stopPropagation(),e()},...n})}function mh({title:e,wide:t,onClose:n,children:r}){let i=b.useRef(null),a=b.useId();return b.useLayoutEffect(()=>{let e=i.current;return e?.showModal(),e?.querySelector(`:is(input, textarea, select):enabled`)?.focus(),()=>e?.close()},[]),ah.createPortal(R.jsxs(`dialog`,{ref:i,className:au(oh.dialog,t&&oh.wide),"aria-labelledby":a,onClose:e=>{e.currentTarget.open||n()},children:[R.jsxs(`div`,{className:oh.header,children:[R.jsx(`h2`,{id:a,children:e}),R.jsx(Cu,{small:!0,icon:ru,label:`Close`,onClick:n})]}),R.jsx(`div`,{className:oh.body,children:r})]}),document.body)}function hh({submitLabel:e,danger:t,error:n,onSubmit:r,children:i,...a}){let[o,s]=b.useState(!1);return R.jsx(mh,{...a,children:R.jsxs(ph,{onSubmit:async function(){s(!0),await r().finally(()=>s(!1))&&a.onClose()},children:[i,n&&R.jsx(uu,{tone:`danger`,children:n.message}),R.jsxs(`div`,{className:oh.footer,children:[R.jsx(Su,{onClick:a.onClose,children:`Cancel`}),R.jsx(Su,{type:`submit`,variant:t?`danger`:`primary`,pending:o,children:e})]})]})})}function gh({children:e,...t}){return R.jsx(hh,{danger:!0,...t,children:R.jsx(`div`,{className:`muted`,children:e})})}function _h({label:e,only:t,children:n,...r}){let[i,a]=b.useState(!1);return R.jsxs(R.Fragment,{children:[t?R.jsx(Cu,{small:!0,icon:t,label:e,onClick:()=>a(!0)}):R.jsx(Su,{...r,onClick:()=>a(!0),children:e}),i&&n(()=>a(!1))]})}function vh({icon:e=L,verb:t=`Delete`,...n}){return R.jsx(_h,{label:`${t} ${n.name}`,only:e,children:e=>R.jsx(yh,{...n,verb:t,onClose:e})})}function yh({verb:e,name:t,mutation:n,id:r,children:i,onClose:a}){let o=ih(n,{inline:!0});return R.jsx(gh,{title:`${e} ${t}?`,submitLabel:e,error:o.error,onSubmit:()=>o.run({id:r}),onClose:a,children:i})}function bh(e){let[t,n]=b.useState(e);return{draft:t,bind:e=>({value:t[e],onValue:t=>n(n=>({...n,[e]:t}))})}}var xh=new Intl.NumberFormat(`en-US`,{style:`currency`,currency:`USD`}),Sh=new Intl.NumberFormat(`en-US`,{style:`currency`,currency:`USD`,maximumSignificantDigits:2}),Ch=new Intl.NumberFormat(`en-US`,{notation:`compact`,maximumFractionDigits:1});function wh(e){return(e!==0&&Math.abs(e)<1e4?Sh:xh).format(e/1e6)}function Th({costMicros:e,priced:t}){return t?wh(e):e>0?`${wh(e)} + unpriced`:`Unpriced`}function Eh(e){return Ch.format(e)}function eg(e){if(e<1e3)return`${Math.max(0,Math.floor(e))}ms`;let t=Math.floor(e/1e3),n=Math.floor(t/60),r=Math.floor(n/60);return n===0?`${t}s`:r===0?`${n}m ${t%60}s`:r<24?`${r}h ${n%60}m`:`${Math.floor(r/24)}d ${r%24}h`}function tg(e){return new Date(e).toLocaleString(void 0,{dateStyle:`medium`,timeStyle:`medium`})}function ng(e){return e.charAt(0)+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function rg(e,t,n=`${t}s`){return`${e.toLocaleString(`en-US`)} ${e===1?t:n}`}var ig={page:`_page_1vfcs_1`,narrow:`_narrow_1vfcs_2`,normal:`_normal_1vfcs_3`,wide:`_wide_1vfcs_4`,fill:`_fill_1vfcs_5`,heading:`_heading_1vfcs_6`,titles:`_titles_1vfcs_7`,back:`_back_1vfcs_8`,card:`_card_1vfcs_9`,padded:`_padded_1vfcs_10`,scroller:`_scroller_1vfcs_11`,table:`_table_1vfcs_12`,facts:`_facts_1vfcs_17`,summary:`_summary_1vfcs_21`,details:`_details_1vfcs_25`};function ag(e){b.useEffect(()=>{document.title=`${e} · Rouse`},[e])}function og({width:e=`normal`,children:t}){return R.jsx(`div`,{className:au(ig.page,ig[e]),children:t})}function sg({title:e,description:t,actions:n,badge:r,back:i}){return ag(e),R.jsxs(`div`,{className:ig.heading,children:[R.jsxs(`div`,{className:ig.titles,children:[i&&R.jsxs(bs,{to:i.to,className:ig.back,children:[R.jsx(il,{"aria-hidden":!0}),i.label]}),R.jsxs(`div`,{className:`row`,children:[R.jsx(`h1`,{children:e}),r]}),t&&R.jsx(`div`,{className:`muted`,children:t})]}),n&&R.jsx(`div`,{className:`row`,children:n})]})}function cg({title:e,description:t,actions:n,children:r}){return R.jsxs(`section`,{className:`stack`,children:[R.jsxs(`div`,{className:ig.heading,children:[R.jsxs(`div`,{className:ig.titles,children:[R.jsx(`h2`,{children:e}),t&&R.jsx(`div`,{className:`muted`,children:t})]}),n&&R.jsx(`div`,{className:`row`,children:n})]}),r]})}function lg({flush:e,className:t,...n}){return R.jsx(`div`,{className:au(ig.card,!e&&ig.padded,t),...n})}function ug({label:e,rows:t,rowKey:n,columns:r}){return R.jsx(`div`,{className:au(ig.card,ig.scroller),role:`group`,"aria-label":e,tabIndex:0,children:R.jsxs(`table`,{className:ig.table,"aria-label":e,children:[R.jsx(`thead`,{children:R.jsx(`tr`,{children:r.map(({header:e,numeric:t,hideHeader:n})=>R.jsx(`th`,{scope:`col`,className:au(t&&`numeric`),children:R.jsx(`span`,{className:au(n&&`sr-only`),children:e})},e))})}),R.jsx(`tbody`,{children:t.map(e=>R.jsx(`tr`,{children:r.map(({header:t,numeric:n,cell:r})=>R.jsx(`td`,{className:au(n&&`numeric`),children:r(e)},t))},n(e)))})]})})}function dg({facts:e}){return R.jsx(`dl`,{className:ig.facts,children:Object.entries(e).filter(([,e])=>e===0||!!e).map(([e,t])=>R.jsxs(`div`,{children:[R.jsx(`dt`,{children:e}),R.jsx(`dd`,{children:t})]},e))})}function fg({summary:e,defaultOpen:t=!1,open:n,onToggle:r,className:i,children:a}){let[o,s]=b.useState(t),c=n??o;return R.jsxs(`div`,{className:i,children:[R.jsxs(`button`,{type:`button`,className:ig.summary,"aria-expanded":c,onClick:()=>{s(!c),r?.(!c)},children:[R.jsx(ol,{"aria-hidden":!0}),e]}),c&&R.jsx(`div`,{className:ig.details,children:a})]})}function pg(e){return e.map(e=>({value:e,label:ng(e)}))}function mg(e){return e.map(({id:e,name:t})=>({value:e,label:t}))}function hg(e,t){return[{value:``,label:e},...t]}var gg={split:`_split_op6v0_1`,body:`_body_op6v0_2`,filters:`_filters_op6v0_3`,fields:`_fields_op6v0_5`};function _g({aside:e,children:t}){return R.jsxs(`div`,{className:gg.split,children:[R.jsx(`div`,{className:gg.body,children:t}),R.jsx(`div`,{className:`stack`,children:e})]})}function vg({title:e,action:t,children:n}){return R.jsxs(lg,{className:`stack`,role:`group`,"aria-label":e,children:[R.jsxs(`div`,{className:`row`,children:[R.jsx(`h2`,{className:`grow`,children:e}),t]}),n]})}function yg({children:e}){return R.jsx(`div`,{role:`group`,"aria-label":`Filters`,className:gg.filters,children:e})}function bg({children:e}){return R.jsx(`div`,{className:gg.fields,children:e})}function xg(e=1e3){let[t,n]=b.useState(Date.now);return b.useEffect(()=>{let t=setInterval(()=>n(Date.now()),e);return()=>clearInterval(t)},[e]),t}var Sg=new Intl.RelativeTimeFormat(`en`,{style:`narrow`});function Cg({time:e}){let t=xg(15e3);return R.jsx(`time`,{dateTime:e,title:tg(e),style:{whiteSpace:`nowrap`},children:function(e,t){let n=(e.getTime()-t)/6e4,r=Math.abs(n);return r<1?n>.5?`soon`:`just now`:r<60?Sg.format(Math.trunc(n),`minute`):r<1440?Sg.format(Math.trunc(n/60),`hour`):r<20160?Sg.format(Math.trunc(n/1440),`day`):e.toLocaleDateString(void 0,{dateStyle:`medium`})}(new Date(e),t)})}var wg={TRANSIENT_UPSTREAM:[`Provider failed`,`The provider was down, overloaded or rate-limited.`],SANDBOX_INFRASTRUCTURE:[`Could not start`,`Its worktree or sandbox could not be made, or its program is missing.`],BUDGET_EXCEEDED:[`Over budget`,`A budget or its own cap refused a model request.`],PROCESS_LOST:[`Lost`,`Its program or its server stopped or died.`],SILENT_RUN:[`Went silent`,`Its program stayed silent past its limit.`],UNKNOWN:[`Failed`,`It ended in an error.`]};function Tg(e){let t=(e,t,n,r)=>({tone:e,icon:t,label:n,detail:r});switch(e.status){case`COMPLETED`:return e.liveness===`EMPTY`?t(`warning`,tu,`Delivered nothing`,`It ended with no output, or without what its mode requires.`):e.checksPassed===!1?t(`warning`,tu,`Checks failed`,`It ended cleanly, but its work did not pass the checks.`):e.liveness===`PRODUCTIVE`?t(`success`,cl,`Delivered`,`It changed files, committed or delivered.`):e.liveness===`COMPLETED`?t(`success`,cl,`Answered`,`It answered, and changed nothing.`):t(`neutral`,ml,`Ended`,`It ended without an error.`);case`ERROR`:return e.endReason===`STOPPED`?t(`neutral`,ml,`Stopped`,`A person stopped it.`):t(`danger`,gl,...wg[e.errorFamily??(e.endReason===`LOST`?`PROCESS_LOST`:`UNKNOWN`)]);case`PENDING`:case`RUNNING`:return e.paused?t(`warning`,fl,`Paused`,`It is held until a person resumes it.`):e.liveness===`BLOCKED`?t(`warning`,fl,`Waiting`,`It waits for a person, or for room in a budget.`):e.status===`PENDING`?t(`neutral`,vl,`Queued`,`It has not started yet.`):e.liveness===`LOOPING`?t(`warning`,El,`Looping`,`It keeps making the same call.`):e.liveness===`STALLED`?t(`warning`,tu,`Stalled`,`Its program has gone quiet.`):t(`info`,wl,`Running`,`It is at work.`)}}function Eg({run:e}){let{label:t,detail:n,tone:r,icon:i}=Tg(e);return R.jsx(cu,{tone:r,icon:i,spin:i===wl,title:n,children:t})}var e_={state:`_state_1dsby_1`,icon:`_icon_1dsby_2`,text:`_text_1dsby_4`,action:`_action_1dsby_5`,loading:`_loading_1dsby_6`,appear:`_appear_1dsby_11`,more:`_more_1dsby_7`};function t_({icon:e,title:t,action:n,children:r}){return R.jsxs(`div`,{className:e_.state,children:[e&&R.jsx(`span`,{className:e_.icon,children:R.jsx(e,{"aria-hidden":!0})}),R.jsx(`strong`,{children:t}),r&&R.jsx(`div`,{className:e_.text,children:r}),n&&R.jsx(`div`,{className:e_.action,children:n})]})}function n_({title:e=`This could not be loaded`,error:t,onRetry:n}){return R.jsx(`div`,{role:`alert`,children:R.jsx(t_,{icon:ul,title:e,action:n&&R.jsx(Su,{onClick:n,children:`Try again`}),children:t.message})})}function r_(){return R.jsxs(`div`,{role:`status`,className:au(e_.state,e_.loading),children:[R.jsx(wl,{"aria-hidden":!0,className:`spin`}),R.jsx(`span`,{className:`sr-only`,children:`Loading`})]})}function i_({query:{data:e,error:t,refetch:n},empty:r,children:i}){return e===void 0?t?R.jsx(n_,{error:t,onRetry:n}):R.jsx(r_,{}):R.jsxs(R.Fragment,{children:[t&&t.code!==`UNREACHABLE`&&R.jsxs(uu,{tone:`warning`,children:[`This may be out of date: `,t.message]}),r&&Array.isArray(e)&&e.length===0?r:i(e)]})}function a_({paged:e}){return e.hasMore?R.jsx(Su,{className:e_.more,pending:e.loadingMore,onClick:e.loadMore,children:`Load more`}):null}var o_={tabs:`_tabs_1y6pw_1`,tab:`_tab_1y6pw_1`,count:`_count_1y6pw_5`};function s_({label:e,value:t,tabs:n,onValue:r,children:i}){let a=b.useId();return R.jsxs(`div`,{className:`stack`,children:[R.jsx(`div`,{role:`tablist`,"aria-label":e,className:o_.tabs,children:n.map((e,i)=>R.jsxs(`button`,{id:`${a}-${e.value}`,type:`button`,role:`tab`,className:o_.tab,"aria-selected":e.value===t,"aria-controls":a,tabIndex:e.value===t?0:-1,onClick:()=>r(e.value),onKeyDown:e=>function(e,t){let i={ArrowLeft:t-1,ArrowRight:(t+1)%n.length,Home:0,End:-1}[e.key],o=i===void 0?void 0:n.at(i);o&&(e.preventDefault(),r(o.value),document.getElementById(`${a}-${o.value}`)?.focus())}(e,i),children:[e.label,e.count!==void 0&&R.jsx(`span`,{className:o_.count,children:e.count})]},e.value))}),R.jsx(`div`,{id:a,role:`tabpanel`,"aria-labelledby":`${a}-${t}`,className:`stack`,children:i})]})}function c_(e){e?.querySelector(`[aria-current]`)?.scrollIntoView({block:`nearest`,inline:`center`})}function l_({label:e,tabs:t}){return R.jsx(`nav`,{ref:c_,"aria-label":e,className:o_.tabs,children:t.map(e=>R.jsx(xs,{to:e.to,className:o_.tab,children:e.label},e.to))})}function u_(e){let[t,n]=b.useState(e);return b.useEffect(()=>{let t=setTimeout(()=>n(e),250);return()=>clearTimeout(t)},[e]),t}var W=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}},d_=new W(`
    fragment DiffView on Diff {
  repos {
    repoID
    name
    patch
    exact
    truncated
    files {
      path
      oldPath
      kind
      additions
      deletions
      binary
    }
    commits {
      sha
      author
      message
    }
  }
}
    `,{fragmentName:`DiffView`}),f_=new W(`
    fragment TranscriptEvent on RunEvent {
  __typename
  runID
  seq
  ... on ThinkingEvent {
    text
  }
  ... on TextEvent {
    text
  }
  ... on ToolCallEvent {
    callID
    name
    arguments
  }
  ... on ToolResultEvent {
    callID
    output
    isError
    isPartial
  }
  ... on UsageEvent {
    usage {
      costMicros
      priced
    }
  }
  ... on ErrorEvent {
    message
    code
  }
  ... on SandboxViolationEvent {
    message
    inferred
  }
  ... on DebugEvent {
    kind
    message
    discard {
      from
      to
    }
  }
}
    `,{fragmentName:`TranscriptEvent`}),p_=new W(`
    fragment TranscriptMessage on Message {
  id
  createdAt
  text
  userID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}
    `,{fragmentName:`TranscriptMessage`}),m_=new W(`
    fragment AgentSettings on Agent {
  id
  name
  role
  adapter
  acpAgent
  model
  effort
  persona
  systemPrompt
  skills
  fallbackModels
  contextWindow
  silenceTimeoutMinutes
  monthlyBudgetCents
  runBudgetCents
  provider {
    id
    name
  }
  reportsTo {
    id
    name
  }
  budgetPolicy {
    id
    name
  }
}
    `,{fragmentName:`AgentSettings`}),h_=new W(`
    fragment InboxNotification on Notification {
  id
  seq
  createdAt
  kind
  text
  subjectID
  conversationID
  readAt
}
    `,{fragmentName:`InboxNotification`}),g_=new W(`
    fragment StepState on StepRun {
  id
  key
  kind
  status
  attempts
  reason
  startedAt
  endedAt
  usage {
    costMicros
    priced
  }
  conversation {
    id
  }
  ticket {
    id
    title
  }
  decidedBy {
    id
    name
  }
}
    `,{fragmentName:`StepState`}),__=new W(`
    fragment PipelineTrigger on PipelineTrigger {
  kind
  cron
  timeZone
  event
  if
}
    `,{fragmentName:`PipelineTrigger`}),v_=new W(`
    fragment StepDefinition on PipelineStep {
  key
  kind
  needs
  join
  if
  retries
  agent
  mode
  prompt
  script
  message
  timeoutSeconds
  inputs {
    name
    expression
  }
}
    `,{fragmentName:`StepDefinition`}),y_=new W(`
    fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}
    `,{fragmentName:`RunState`}),b_=new W(`
    fragment RunRow on Run {
  id
  createdAt
  startedAt
  endedAt
  mode
  wakeReason
  spawnedByID
  reviewOfID
  ...RunState
  agent {
    id
    name
  }
  conversation {
    id
    title
  }
  ticket {
    id
    title
  }
  message {
    id
    text
  }
  usage {
    costMicros
    priced
  }
}
    fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}`,{fragmentName:`RunRow`}),x_=new W(`
    fragment RunWake on Run {
  wakeReason
  task
  attempt
  retryOfID
  spawnedByID
  causedByID
  reviewOfID
  goalID
  checkRound
  mergedWakes
  hops
  continuationSummary
  conversation {
    id
    title
  }
  message {
    id
    text
    user {
      id
      name
    }
    agent {
      id
      name
    }
  }
  caller {
    id
    name
  }
  parentRun {
    id
  }
  ticket {
    id
    title
  }
  stepRun {
    id
    key
  }
  pipelineRun {
    id
    pipeline {
      id
      name
    }
  }
}
    `,{fragmentName:`RunWake`}),S_=new W(`
    fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}
    `,{fragmentName:`UsageFacts`}),C_=new W(`
    fragment RunFacts on Run {
  id
  status
  liveness
  mode
  adapter
  model
  sandbox
  keySource
  startedAt
  endedAt
  capMicros
  capTokens
  agent {
    id
    name
  }
  usage {
    ...UsageFacts
  }
  totalUsage {
    ...UsageFacts
  }
}
    fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}`,{fragmentName:`RunFacts`}),w_=new W(`
    fragment RunReview on Run {
  verdict
  verdictSummary
  findings(first: 200) {
    totalCount
    edges {
      node {
        id
        severity
        title
        detail
        path
        line
      }
    }
  }
}
    `,{fragmentName:`RunReview`}),T_=new W(`
    fragment CheckResultRow on CheckResult {
  id
  name
  command
  passed
  exitCode
  output
  durationMillis
}
    `,{fragmentName:`CheckResultRow`}),E_=new W(`
    fragment QuestionCard on Question {
  id
  text
  options
  status
  expiresAt
  run {
    id
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}
    `,{fragmentName:`QuestionCard`}),e1=new W(`
    fragment PlanCard on Plan {
  id
  goal
  status
  steps {
    key
    title
    detail
    dependsOn
  }
  decidedBy {
    id
    name
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
    `,{fragmentName:`PlanCard`}),t1=new W(`
    fragment ProposalCard on Orchestration {
  id
  goal
  status
  budgetCents
  roles {
    name
    agentID
  }
  proposedTickets {
    key
    title
    body
    role
    parent
    blockedBy
  }
  decidedBy {
    id
    name
  }
  pipelineRun {
    id
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
    `,{fragmentName:`ProposalCard`}),n1=new W(`
    fragment RunDetail on Run {
  id
  createdAt
  startedAt
  endedAt
  conversationID
  spawnedByID
  goalID
  continued
  waitingFor
  notBefore
  summary
  errorCode
  mode
  ...RunState
  ...RunWake
  ...RunFacts
  ...RunReview
  agent {
    id
    name
  }
  checkResults {
    ...CheckResultRow
  }
  questions(first: 20, where: {status: PENDING}) {
    edges {
      node {
        ...QuestionCard
      }
    }
  }
  plan {
    ...PlanCard
  }
  proposal {
    ...ProposalCard
  }
}
    fragment PlanCard on Plan {
  id
  goal
  status
  steps {
    key
    title
    detail
    dependsOn
  }
  decidedBy {
    id
    name
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment ProposalCard on Orchestration {
  id
  goal
  status
  budgetCents
  roles {
    name
    agentID
  }
  proposedTickets {
    key
    title
    body
    role
    parent
    blockedBy
  }
  decidedBy {
    id
    name
  }
  pipelineRun {
    id
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment QuestionCard on Question {
  id
  text
  options
  status
  expiresAt
  run {
    id
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}
fragment CheckResultRow on CheckResult {
  id
  name
  command
  passed
  exitCode
  output
  durationMillis
}
fragment RunReview on Run {
  verdict
  verdictSummary
  findings(first: 200) {
    totalCount
    edges {
      node {
        id
        severity
        title
        detail
        path
        line
      }
    }
  }
}
fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}
fragment RunFacts on Run {
  id
  status
  liveness
  mode
  adapter
  model
  sandbox
  keySource
  startedAt
  endedAt
  capMicros
  capTokens
  agent {
    id
    name
  }
  usage {
    ...UsageFacts
  }
  totalUsage {
    ...UsageFacts
  }
}
fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}
fragment RunWake on Run {
  wakeReason
  task
  attempt
  retryOfID
  spawnedByID
  causedByID
  reviewOfID
  goalID
  checkRound
  mergedWakes
  hops
  continuationSummary
  conversation {
    id
    title
  }
  message {
    id
    text
    user {
      id
      name
    }
    agent {
      id
      name
    }
  }
  caller {
    id
    name
  }
  parentRun {
    id
  }
  ticket {
    id
    title
  }
  stepRun {
    id
    key
  }
  pipelineRun {
    id
    pipeline {
      id
      name
    }
  }
}`,{fragmentName:`RunDetail`}),r1=new W(`
    fragment SettingsAuditEntry on AuditEntry {
  id
  createdAt
  userName
  userID
  tokenID
  workspaceID
  mutation
  subjectID
  errorCode
  arguments
}
    `,{fragmentName:`SettingsAuditEntry`}),i1=new W(`
    fragment SettingsRule on Guardrail {
  id
  effect
  commandPrefix
  decision
  agent {
    id
    name
  }
  space {
    id
    name
  }
}
    `,{fragmentName:`SettingsRule`}),a1=new W(`
    fragment SettingsMember on Member {
  id
  role
  user {
    id
    name
    email
    serverOwner
  }
}
    `,{fragmentName:`SettingsMember`}),o1=new W(`
    fragment SettingsFact on Fact {
  id
  text
  createdAt
  retiredAt
  runID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}
    `,{fragmentName:`SettingsFact`}),s1=new W(`
    fragment SettingsProvider on Provider {
  id
  name
  kind
  baseURL
  embeddingModel
  hasAPIKey
  hasOAuth
  prices {
    model
    input
    output
    cacheRead
    cacheWrite
  }
}
    `,{fragmentName:`SettingsProvider`}),c1=new W(`
    fragment SettingsRepo on Repo {
  id
  name
  source
  defaultBranch
  remoteURL
  pushableRefs
  allowsForcePush
  checkRetries
  checks {
    name
    command
    timeoutSeconds
  }
}
    `,{fragmentName:`SettingsRepo`}),l1=new W(`
    fragment Policy on BudgetPolicy {
  id
  name
  monthlyCents
  softPercent
  enforcement
  monthToDateMicros
  reservedMicros
}
    `,{fragmentName:`Policy`}),u1=new W(`
    fragment SpendFigures on SpendRow {
  day
  agentID
  agentName
  model
  requests
  estimatedMicros
  cacheHitRate
  usage {
    ...UsageFacts
  }
}
    fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}`,{fragmentName:`SpendFigures`}),d1=new W(`
    fragment TicketRow on Ticket {
  id
  title
  status
  createdAt
  assignee {
    id
    name
  }
  parent {
    id
    title
  }
}
    `,{fragmentName:`TicketRow`}),f1=new W(`
    fragment PendingApproval on Approval {
  id
  createdAt
  summary
  reason
  status
  expiresAt
  runID
  run {
    id
    conversationID
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}
    `,{fragmentName:`PendingApproval`}),p1={"\n  mutation DecisionApproval($id: ID!, $approve: Boolean!) {\n    decideApproval(id: $id, approve: $approve) { id }\n  }\n":new W(`
    mutation DecisionApproval($id: ID!, $approve: Boolean!) {
  decideApproval(id: $id, approve: $approve) {
    id
  }
}
    `),"\n  fragment PlanCard on Plan {\n    id\n    goal\n    status\n    steps { key title detail dependsOn }\n    decidedBy { id name }\n    run { id agent { id name } }\n    conversation { id title }\n  }\n":e1,"\n  mutation DecisionApprovePlan($id: ID!) {\n    approvePlan(id: $id) { id }\n  }\n":new W(`
    mutation DecisionApprovePlan($id: ID!) {
  approvePlan(id: $id) {
    id
  }
}
    `),"\n  mutation DecisionRejectPlan($id: ID!) {\n    rejectPlan(id: $id) { id }\n  }\n":new W(`
    mutation DecisionRejectPlan($id: ID!) {
  rejectPlan(id: $id) {
    id
  }
}
    `),"\n  fragment ProposalCard on Orchestration {\n    id\n    goal\n    status\n    budgetCents\n    roles { name agentID }\n    proposedTickets { key title body role parent blockedBy }\n    decidedBy { id name }\n    pipelineRun { id }\n    run { id agent { id name } }\n    conversation { id title }\n  }\n":t1,"\n  query DecisionProposalAgents($workspaceID: ID!, $ids: [ID!]!) {\n    workspace(id: $workspaceID) { id agents(first: 20, where: { idIn: $ids }) { edges { node { id name } } } }\n  }\n":new W(`
    query DecisionProposalAgents($workspaceID: ID!, $ids: [ID!]!) {
  workspace(id: $workspaceID) {
    id
    agents(first: 20, where: {idIn: $ids}) {
      edges {
        node {
          id
          name
        }
      }
    }
  }
}
    `),"\n  mutation DecisionApproveProposal($id: ID!) {\n    approveOrchestration(id: $id) { id }\n  }\n":new W(`
    mutation DecisionApproveProposal($id: ID!) {
  approveOrchestration(id: $id) {
    id
  }
}
    `),"\n  mutation DecisionRejectProposal($id: ID!) {\n    rejectOrchestration(id: $id) { id }\n  }\n":new W(`
    mutation DecisionRejectProposal($id: ID!) {
  rejectOrchestration(id: $id) {
    id
  }
}
    `),"\n  fragment QuestionCard on Question {\n    id\n    text\n    options\n    status\n    expiresAt\n    run { id agent { id name } conversation { id title } }\n  }\n":E_,"\n  mutation DecisionAnswer($id: ID!, $answer: String!) {\n    answerQuestion(id: $id, answer: $answer) { id }\n  }\n":new W(`
    mutation DecisionAnswer($id: ID!, $answer: String!) {
  answerQuestion(id: $id, answer: $answer) {
    id
  }
}
    `),"\n  mutation DecisionStep($id: ID!, $approve: Boolean!, $note: String) {\n    decideStep(id: $id, approve: $approve, note: $note) { id }\n  }\n":new W(`
    mutation DecisionStep($id: ID!, $approve: Boolean!, $note: String) {
  decideStep(id: $id, approve: $approve, note: $note) {
    id
  }
}
    `),"\n  fragment DiffView on Diff {\n    repos {\n      repoID\n      name\n      patch\n      exact\n      truncated\n      files { path oldPath kind additions deletions binary }\n      commits { sha author message }\n    }\n  }\n":d_,"\n  query RunDiffOfRun($runID: ID!) {\n    run(id: $runID) { id endedAt diff { ...DiffView } }\n  }\n":new W(`
    query RunDiffOfRun($runID: ID!) {
  run(id: $runID) {
    id
    endedAt
    diff {
      ...DiffView
    }
  }
}
    fragment DiffView on Diff {
  repos {
    repoID
    name
    patch
    exact
    truncated
    files {
      path
      oldPath
      kind
      additions
      deletions
      binary
    }
    commits {
      sha
      author
      message
    }
  }
}`),"\n  mutation RunDiffRevert($runID: ID!) {\n    revertRun(id: $runID) { id }\n  }\n":new W(`
    mutation RunDiffRevert($runID: ID!) {
  revertRun(id: $runID) {
    id
  }
}
    `),"\n  fragment CheckResultRow on CheckResult { id name command passed exitCode output durationMillis }\n":T_,"\n  fragment RunReview on Run {\n    verdict verdictSummary\n    findings(first: 200) { totalCount edges { node { id severity title detail path line } } }\n  }\n":w_,"\n  query RunTranscriptExtent($runID: ID!) {\n    run(id: $runID) { id lastSeq endedAt eventsPrunedAt }\n  }\n":new W(`
    query RunTranscriptExtent($runID: ID!) {
  run(id: $runID) {
    id
    lastSeq
    endedAt
    eventsPrunedAt
  }
}
    `),"\n  subscription RunTranscriptEvents($runID: ID!, $after: Int!) {\n    runEvents(runID: $runID, after: $after) { ...TranscriptEvent }\n  }\n":new W(`
    subscription RunTranscriptEvents($runID: ID!, $after: Int!) {
  runEvents(runID: $runID, after: $after) {
    ...TranscriptEvent
  }
}
    fragment TranscriptEvent on RunEvent {
  __typename
  runID
  seq
  ... on ThinkingEvent {
    text
  }
  ... on TextEvent {
    text
  }
  ... on ToolCallEvent {
    callID
    name
    arguments
  }
  ... on ToolResultEvent {
    callID
    output
    isError
    isPartial
  }
  ... on UsageEvent {
    usage {
      costMicros
      priced
    }
  }
  ... on ErrorEvent {
    message
    code
  }
  ... on SandboxViolationEvent {
    message
    inferred
  }
  ... on DebugEvent {
    kind
    message
    discard {
      from
      to
    }
  }
}`),"\n  fragment TranscriptEvent on RunEvent {\n    __typename\n    runID\n    seq\n    ... on ThinkingEvent { text }\n    ... on TextEvent { text }\n    ... on ToolCallEvent { callID name arguments }\n    ... on ToolResultEvent { callID output isError isPartial }\n    ... on UsageEvent { usage { costMicros priced } }\n    ... on ErrorEvent { message code }\n    ... on SandboxViolationEvent { message inferred }\n    ... on DebugEvent { kind message discard { from to } }\n  }\n":f_,"\n  fragment TranscriptMessage on Message {\n    id\n    createdAt\n    text\n    userID\n    user { id name }\n    agent { id name }\n  }\n":p_,"\n  query GraphiqlWorkspaces { workspaces(first: 1000) { edges { node { id } } } }\n":new W(`
    query GraphiqlWorkspaces {
  workspaces(first: 1000) {
    edges {
      node {
        id
      }
    }
  }
}
    `),"\n  query GraphiqlNewest($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      conversations(last: 1) { edges { node { id } } }\n      runs(last: 1) { edges { node { id } } }\n    }\n  }\n":new W(`
    query GraphiqlNewest($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    conversations(last: 1) {
      edges {
        node {
          id
        }
      }
    }
    runs(last: 1) {
      edges {
        node {
          id
        }
      }
    }
  }
}
    `),"\n  fragment AgentSettings on Agent {\n    id name role adapter acpAgent model effort persona systemPrompt skills fallbackModels contextWindow silenceTimeoutMinutes monthlyBudgetCents runBudgetCents\n    provider { id name }\n    reportsTo { id name }\n    budgetPolicy { id name }\n  }\n":m_,"\n  query AgentOffers($workspaceID: ID!) {\n    providers(first: 200) { edges { node { id name kind } } }\n    workspace(id: $workspaceID) {\n      id\n      budgetPolicies(first: 200) { edges { node { id name } } }\n      skills(first: 12) { edges { node { id name } } }\n    }\n  }\n":new W(`
    query AgentOffers($workspaceID: ID!) {
  providers(first: 200) {
    edges {
      node {
        id
        name
        kind
      }
    }
  }
  workspace(id: $workspaceID) {
    id
    budgetPolicies(first: 200) {
      edges {
        node {
          id
          name
        }
      }
    }
    skills(first: 12) {
      edges {
        node {
          id
          name
        }
      }
    }
  }
}
    `),"\n  query AgentAdapters { adapters { adapter name installed problem providers } }\n":new W(`
    query AgentAdapters {
  adapters {
    adapter
    name
    installed
    problem
    providers
  }
}
    `),"\n  mutation AgentCreate($input: CreateAgentInput!) { createAgent(input: $input) { id } }\n":new W(`
    mutation AgentCreate($input: CreateAgentInput!) {
  createAgent(input: $input) {
    id
  }
}
    `),"\n  mutation AgentUpdate($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }\n":new W(`
    mutation AgentUpdate($id: ID!, $input: UpdateAgentInput!) {
  updateAgent(id: $id, input: $input) {
    id
  }
}
    `),"\n  query AgentPage($id: ID!) {\n    agent(id: $id) {\n      ...AgentSettings\n      status monthToDateMicros\n      presence { state running }\n      budgetPolicy { id monthlyCents softPercent enforcement monthToDateMicros }\n    }\n  }\n":new W(`
    query AgentPage($id: ID!) {
  agent(id: $id) {
    ...AgentSettings
    status
    monthToDateMicros
    presence {
      state
      running
    }
    budgetPolicy {
      id
      monthlyCents
      softPercent
      enforcement
      monthToDateMicros
    }
  }
}
    fragment AgentSettings on Agent {
  id
  name
  role
  adapter
  acpAgent
  model
  effort
  persona
  systemPrompt
  skills
  fallbackModels
  contextWindow
  silenceTimeoutMinutes
  monthlyBudgetCents
  runBudgetCents
  provider {
    id
    name
  }
  reportsTo {
    id
    name
  }
  budgetPolicy {
    id
    name
  }
}`),"\n  query AgentMonth($input: SpendInput!) { spend(input: $input) { total { requests usage { ...UsageFacts } } } }\n":new W(`
    query AgentMonth($input: SpendInput!) {
  spend(input: $input) {
    total {
      requests
      usage {
        ...UsageFacts
      }
    }
  }
}
    fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}`),"\n  mutation AgentPause($id: ID!) { pauseAgent(id: $id) { id } }\n":new W(`
    mutation AgentPause($id: ID!) {
  pauseAgent(id: $id) {
    id
  }
}
    `),"\n  mutation AgentResume($id: ID!) { resumeAgent(id: $id) { id } }\n":new W(`
    mutation AgentResume($id: ID!) {
  resumeAgent(id: $id) {
    id
  }
}
    `),"\n  mutation AgentArchive($id: ID!) { archiveAgent(id: $id) { id } }\n":new W(`
    mutation AgentArchive($id: ID!) {
  archiveAgent(id: $id) {
    id
  }
}
    `),"\n  subscription OrgChart($workspaceID: ID!) {\n    orgChart(workspaceID: $workspaceID) {\n      agent { id name status role adapter acpAgent model reportsToID }\n      presence { state running pending lastActiveAt run { id conversation { id title } } }\n    }\n  }\n":new W(`
    subscription OrgChart($workspaceID: ID!) {
  orgChart(workspaceID: $workspaceID) {
    agent {
      id
      name
      status
      role
      adapter
      acpAgent
      model
      reportsToID
    }
    presence {
      state
      running
      pending
      lastActiveAt
      run {
        id
        conversation {
          id
          title
        }
      }
    }
  }
}
    `),"\n  query AgentChoices($workspaceID: ID!) {\n    workspace(id: $workspaceID) { id agents(first: 1000) { edges { node { id name status } } } }\n  }\n":new W(`
    query AgentChoices($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    agents(first: 1000) {
      edges {
        node {
          id
          name
          status
        }
      }
    }
  }
}
    `),"\n  query ConversationDiff($id: ID!) {\n    conversation(id: $id) { id diff { ...DiffView } }\n  }\n":new W(`
    query ConversationDiff($id: ID!) {
  conversation(id: $id) {
    id
    diff {
      ...DiffView
    }
  }
}
    fragment DiffView on Diff {
  repos {
    repoID
    name
    patch
    exact
    truncated
    files {
      path
      oldPath
      kind
      additions
      deletions
      binary
    }
    commits {
      sha
      author
      message
    }
  }
}`),"\n  query ConversationList($workspaceID: ID!, $where: ConversationWhereInput, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      conversations(first: 30, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {\n        pageInfo { hasNextPage endCursor }\n        edges {\n          node {\n            id\n            createdAt\n            title\n            mode\n            ticketID\n            pipelineRunID\n            takenOverAt\n            messages(first: 1) { edges { node { id text } } }\n            runs(last: 1, where: { spawnedByIDIsNil: true }) {\n              edges { node { id status liveness endReason errorFamily paused checksPassed summary agent { id name } } }\n            }\n          }\n        }\n      }\n    }\n  }\n":new W(`
    query ConversationList($workspaceID: ID!, $where: ConversationWhereInput, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    conversations(
      first: 30
      after: $after
      where: $where
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      pageInfo {
        hasNextPage
        endCursor
      }
      edges {
        node {
          id
          createdAt
          title
          mode
          ticketID
          pipelineRunID
          takenOverAt
          messages(first: 1) {
            edges {
              node {
                id
                text
              }
            }
          }
          runs(last: 1, where: {spawnedByIDIsNil: true}) {
            edges {
              node {
                id
                status
                liveness
                endReason
                errorFamily
                paused
                checksPassed
                summary
                agent {
                  id
                  name
                }
              }
            }
          }
        }
      }
    }
  }
}
    `),"\n  mutation ConversationRename($id: ID!, $title: String!) {\n    updateConversation(id: $id, input: { title: $title }) { id }\n  }\n":new W(`
    mutation ConversationRename($id: ID!, $title: String!) {
  updateConversation(id: $id, input: {title: $title}) {
    id
  }
}
    `),"\n  mutation ConversationDelete($id: ID!) {\n    deleteConversation(id: $id)\n  }\n":new W(`
    mutation ConversationDelete($id: ID!) {
  deleteConversation(id: $id)
}
    `),"\n  mutation ConversationStop($id: ID!) {\n    stopRun(id: $id) { id }\n  }\n":new W(`
    mutation ConversationStop($id: ID!) {
  stopRun(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationPause($id: ID!) {\n    pauseRun(id: $id) { id }\n  }\n":new W(`
    mutation ConversationPause($id: ID!) {
  pauseRun(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationResume($id: ID!) {\n    resumeRun(id: $id) { id }\n  }\n":new W(`
    mutation ConversationResume($id: ID!) {
  resumeRun(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationPauseGoal($id: ID!) {\n    pauseGoal(id: $id) { id }\n  }\n":new W(`
    mutation ConversationPauseGoal($id: ID!) {
  pauseGoal(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationResumeGoal($id: ID!) {\n    resumeGoal(id: $id) { id }\n  }\n":new W(`
    mutation ConversationResumeGoal($id: ID!) {
  resumeGoal(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationCancelGoal($id: ID!) {\n    cancelGoal(id: $id) { id }\n  }\n":new W(`
    mutation ConversationCancelGoal($id: ID!) {
  cancelGoal(id: $id) {
    id
  }
}
    `),"\n  mutation ConversationTopUpGoal($id: ID!, $cents: Int, $tokens: Int64) {\n    topUpGoal(id: $id, cents: $cents, tokens: $tokens) { id }\n  }\n":new W(`
    mutation ConversationTopUpGoal($id: ID!, $cents: Int, $tokens: Int64) {
  topUpGoal(id: $id, cents: $cents, tokens: $tokens) {
    id
  }
}
    `),"\n  mutation ConversationCreate($input: CreateConversationInput!) {\n    createConversation(input: $input) { id }\n  }\n":new W(`
    mutation ConversationCreate($input: CreateConversationInput!) {
  createConversation(input: $input) {
    id
  }
}
    `),"\n  query ConversationRunEnding($runID: ID!) {\n    run(id: $runID) {\n      id\n      status\n      liveness\n      endReason\n      errorFamily\n      checksPassed\n      continued\n      mode\n      startedAt\n      endedAt\n      spawnedByID\n      goalID\n      ...RunReview\n      totalUsage { costMicros priced }\n      checkResults { ...CheckResultRow }\n      plan { ...PlanCard }\n      proposal { ...ProposalCard }\n    }\n  }\n":new W(`
    query ConversationRunEnding($runID: ID!) {
  run(id: $runID) {
    id
    status
    liveness
    endReason
    errorFamily
    checksPassed
    continued
    mode
    startedAt
    endedAt
    spawnedByID
    goalID
    ...RunReview
    totalUsage {
      costMicros
      priced
    }
    checkResults {
      ...CheckResultRow
    }
    plan {
      ...PlanCard
    }
    proposal {
      ...ProposalCard
    }
  }
}
    fragment PlanCard on Plan {
  id
  goal
  status
  steps {
    key
    title
    detail
    dependsOn
  }
  decidedBy {
    id
    name
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment ProposalCard on Orchestration {
  id
  goal
  status
  budgetCents
  roles {
    name
    agentID
  }
  proposedTickets {
    key
    title
    body
    role
    parent
    blockedBy
  }
  decidedBy {
    id
    name
  }
  pipelineRun {
    id
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment CheckResultRow on CheckResult {
  id
  name
  command
  passed
  exitCode
  output
  durationMillis
}
fragment RunReview on Run {
  verdict
  verdictSummary
  findings(first: 200) {
    totalCount
    edges {
      node {
        id
        severity
        title
        detail
        path
        line
      }
    }
  }
}`),"\n  mutation ConversationRetry($runID: ID!) {\n    retryRun(id: $runID) { id }\n  }\n":new W(`
    mutation ConversationRetry($runID: ID!) {
  retryRun(id: $runID) {
    id
  }
}
    `),"\n  query ConversationRunHeading($runID: ID!) {\n    run(id: $runID) { id createdAt startedAt mode wakeReason attempt checkRound spawnedByID retryOfID reviewOfID goalID agent { id name } }\n  }\n":new W(`
    query ConversationRunHeading($runID: ID!) {
  run(id: $runID) {
    id
    createdAt
    startedAt
    mode
    wakeReason
    attempt
    checkRound
    spawnedByID
    retryOfID
    reviewOfID
    goalID
    agent {
      id
      name
    }
  }
}
    `),"\n  mutation ConversationTakeOver($id: ID!) {\n    takeOver(conversationID: $id) { id }\n  }\n":new W(`
    mutation ConversationTakeOver($id: ID!) {
  takeOver(conversationID: $id) {
    id
  }
}
    `),"\n  mutation ConversationHandBack($id: ID!, $note: String) {\n    handBack(conversationID: $id, note: $note) { id }\n  }\n":new W(`
    mutation ConversationHandBack($id: ID!, $note: String) {
  handBack(conversationID: $id, note: $note) {
    id
  }
}
    `),"\n  query ConversationKeptMessages($id: ID!, $before: ID, $after: Cursor) {\n    conversation(id: $id) {\n      id\n      messages(first: 50, after: $after, where: { idLT: $before }, orderBy: { field: CREATED_AT, direction: DESC }) {\n        pageInfo { hasNextPage endCursor }\n        edges { node { ...TranscriptMessage } }\n      }\n    }\n  }\n":new W(`
    query ConversationKeptMessages($id: ID!, $before: ID, $after: Cursor) {
  conversation(id: $id) {
    id
    messages(
      first: 50
      after: $after
      where: {idLT: $before}
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      pageInfo {
        hasNextPage
        endCursor
      }
      edges {
        node {
          ...TranscriptMessage
        }
      }
    }
  }
}
    fragment TranscriptMessage on Message {
  id
  createdAt
  text
  userID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}`),"\n  query ConversationState($id: ID!) {\n    conversation(id: $id) {\n      id\n      workspaceID\n      createdAt\n      title\n      mode\n      autonomy\n      startRef\n      ticketID\n      pipelineRunID\n      lastSeq\n      prunedSeq\n      takenOverAt\n      takenOverBy { id name }\n      worktreesReclaimedAt\n      todos { text done }\n      space { id agents { id name } }\n      worktrees { id path branch repo { id name } }\n      lastReply: messages(last: 1, where: { agentIDNotNil: true }) { edges { node { id agent { id name status } } } }\n      lastRun: runs(last: 1, where: { spawnedByIDIsNil: true }) { edges { node { id } } }\n      active: runs(first: 20, where: { statusIn: [PENDING, RUNNING], spawnedByIDIsNil: true }) {\n        totalCount\n        edges {\n          node {\n            id\n            status\n            liveness\n            endReason\n            errorFamily\n            paused\n            waitingFor\n            adapter\n            mode\n            startedAt\n            goalID\n            agent { id name }\n            totalUsage { costMicros priced }\n            questions(first: 5, where: { status: PENDING }) { edges { node { ...QuestionCard } } }\n          }\n        }\n      }\n      goals(last: 20) {\n        edges { node { id kind text status reason budgetCents tokenCap everySeconds agent { id name } usage { costMicros priced } } }\n      }\n    }\n  }\n":new W(`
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
    takenOverBy {
      id
      name
    }
    worktreesReclaimedAt
    todos {
      text
      done
    }
    space {
      id
      agents {
        id
        name
      }
    }
    worktrees {
      id
      path
      branch
      repo {
        id
        name
      }
    }
    lastReply: messages(last: 1, where: {agentIDNotNil: true}) {
      edges {
        node {
          id
          agent {
            id
            name
            status
          }
        }
      }
    }
    lastRun: runs(last: 1, where: {spawnedByIDIsNil: true}) {
      edges {
        node {
          id
        }
      }
    }
    active: runs(
      first: 20
      where: {statusIn: [PENDING, RUNNING], spawnedByIDIsNil: true}
    ) {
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
          agent {
            id
            name
          }
          totalUsage {
            costMicros
            priced
          }
          questions(first: 5, where: {status: PENDING}) {
            edges {
              node {
                ...QuestionCard
              }
            }
          }
        }
      }
    }
    goals(last: 20) {
      edges {
        node {
          id
          kind
          text
          status
          reason
          budgetCents
          tokenCap
          everySeconds
          agent {
            id
            name
          }
          usage {
            costMicros
            priced
          }
        }
      }
    }
  }
}
    fragment QuestionCard on Question {
  id
  text
  options
  status
  expiresAt
  run {
    id
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}`),"\n  mutation ConversationSend($input: SendMessageInput!) {\n    sendMessage(input: $input) { notice }\n  }\n":new W(`
    mutation ConversationSend($input: SendMessageInput!) {
  sendMessage(input: $input) {
    notice
  }
}
    `),"\n  mutation ConversationUpdateSpace($id: ID!, $input: UpdateSpaceInput!) {\n    updateSpace(id: $id, input: $input) { id }\n  }\n":new W(`
    mutation ConversationUpdateSpace($id: ID!, $input: UpdateSpaceInput!) {
  updateSpace(id: $id, input: $input) {
    id
  }
}
    `),"\n  query ConversationRoster($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name role } } }\n      repos(first: 100) { edges { node { id name } } }\n      skills(first: 500) { edges { node { id name description } } }\n    }\n  }\n":new W(`
    query ConversationRoster($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    agents(first: 1000, where: {statusNEQ: ARCHIVED}) {
      edges {
        node {
          id
          name
          role
        }
      }
    }
    repos(first: 100) {
      edges {
        node {
          id
          name
        }
      }
    }
    skills(first: 500) {
      edges {
        node {
          id
          name
          description
        }
      }
    }
  }
}
    `),"\n  subscription ConversationEvents($id: ID!, $after: Int!) {\n    conversationEvents(conversationID: $id, after: $after) {\n      seq\n      message { ...TranscriptMessage }\n      event { ...TranscriptEvent }\n    }\n  }\n":new W(`
    subscription ConversationEvents($id: ID!, $after: Int!) {
  conversationEvents(conversationID: $id, after: $after) {
    seq
    message {
      ...TranscriptMessage
    }
    event {
      ...TranscriptEvent
    }
  }
}
    fragment TranscriptEvent on RunEvent {
  __typename
  runID
  seq
  ... on ThinkingEvent {
    text
  }
  ... on TextEvent {
    text
  }
  ... on ToolCallEvent {
    callID
    name
    arguments
  }
  ... on ToolResultEvent {
    callID
    output
    isError
    isPartial
  }
  ... on UsageEvent {
    usage {
      costMicros
      priced
    }
  }
  ... on ErrorEvent {
    message
    code
  }
  ... on SandboxViolationEvent {
    message
    inferred
  }
  ... on DebugEvent {
    kind
    message
    discard {
      from
      to
    }
  }
}
fragment TranscriptMessage on Message {
  id
  createdAt
  text
  userID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}`),"\n  query InboxWaiting($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      questions(first: 50, where: { status: PENDING }) { totalCount edges { node { ...QuestionCard } } }\n      plans(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...PlanCard } } }\n      orchestrations(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...ProposalCard } } }\n      pipelineRuns(first: 100, where: { status: RUNNING }) {\n        edges { node { id definition { name steps { key message } } steps { id key status inputs ticket { id title } } } }\n      }\n    }\n  }\n":new W(`
    query InboxWaiting($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    questions(first: 50, where: {status: PENDING}) {
      totalCount
      edges {
        node {
          ...QuestionCard
        }
      }
    }
    plans(first: 20, where: {status: PROPOSED}) {
      totalCount
      edges {
        node {
          ...PlanCard
        }
      }
    }
    orchestrations(first: 20, where: {status: PROPOSED}) {
      totalCount
      edges {
        node {
          ...ProposalCard
        }
      }
    }
    pipelineRuns(first: 100, where: {status: RUNNING}) {
      edges {
        node {
          id
          definition {
            name
            steps {
              key
              message
            }
          }
          steps {
            id
            key
            status
            inputs
            ticket {
              id
              title
            }
          }
        }
      }
    }
  }
}
    fragment PlanCard on Plan {
  id
  goal
  status
  steps {
    key
    title
    detail
    dependsOn
  }
  decidedBy {
    id
    name
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment ProposalCard on Orchestration {
  id
  goal
  status
  budgetCents
  roles {
    name
    agentID
  }
  proposedTickets {
    key
    title
    body
    role
    parent
    blockedBy
  }
  decidedBy {
    id
    name
  }
  pipelineRun {
    id
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment QuestionCard on Question {
  id
  text
  options
  status
  expiresAt
  run {
    id
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}`),"\n  fragment InboxNotification on Notification { id seq createdAt kind text subjectID conversationID readAt }\n":h_,"\n  query InboxNotifications($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      notifications(first: 30, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {\n        pageInfo { hasNextPage endCursor }\n        edges { node { ...InboxNotification } }\n      }\n    }\n  }\n":new W(`
    query InboxNotifications($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    notifications(
      first: 30
      after: $after
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      pageInfo {
        hasNextPage
        endCursor
      }
      edges {
        node {
          ...InboxNotification
        }
      }
    }
  }
}
    fragment InboxNotification on Notification {
  id
  seq
  createdAt
  kind
  text
  subjectID
  conversationID
  readAt
}`),"\n  query InboxUnread($workspaceID: ID!) {\n    workspace(id: $workspaceID) { id notifications(first: 1, where: { readAtIsNil: true }) { totalCount } }\n  }\n":new W(`
    query InboxUnread($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    notifications(first: 1, where: {readAtIsNil: true}) {
      totalCount
    }
  }
}
    `),"\n  subscription InboxNewNotifications($workspaceID: ID!, $after: Int!) {\n    notifications(workspaceID: $workspaceID, after: $after) { seq }\n  }\n":new W(`
    subscription InboxNewNotifications($workspaceID: ID!, $after: Int!) {
  notifications(workspaceID: $workspaceID, after: $after) {
    seq
  }
}
    `),"\n  mutation InboxMarkRead($workspaceID: ID!, $ids: [ID!]) {\n    markNotificationsRead(workspaceID: $workspaceID, ids: $ids)\n  }\n":new W(`
    mutation InboxMarkRead($workspaceID: ID!, $ids: [ID!]) {
  markNotificationsRead(workspaceID: $workspaceID, ids: $ids)
}
    `),"\n  query PipelineNamed($workspaceID: ID!, $name: String!) {\n    workspace(id: $workspaceID) { id pipelines(first: 1, where: { name: $name }) { totalCount } }\n  }\n":new W(`
    query PipelineNamed($workspaceID: ID!, $name: String!) {
  workspace(id: $workspaceID) {
    id
    pipelines(first: 1, where: {name: $name}) {
      totalCount
    }
  }
}
    `),"\n  mutation PipelineApply($workspaceID: ID!, $yaml: String!, $fileName: String!) {\n    applyPipeline(workspaceID: $workspaceID, yaml: $yaml, fileName: $fileName) { id }\n  }\n":new W(`
    mutation PipelineApply($workspaceID: ID!, $yaml: String!, $fileName: String!) {
  applyPipeline(workspaceID: $workspaceID, yaml: $yaml, fileName: $fileName) {
    id
  }
}
    `),"\n  query PipelinePage($id: ID!) {\n    pipeline(id: $id) {\n      id name version enabled nextAt yaml webhookPath\n      savedBy { id name }\n      definition { description triggers { ...PipelineTrigger } steps { ...StepDefinition } }\n    }\n  }\n":new W(`
    query PipelinePage($id: ID!) {
  pipeline(id: $id) {
    id
    name
    version
    enabled
    nextAt
    yaml
    webhookPath
    savedBy {
      id
      name
    }
    definition {
      description
      triggers {
        ...PipelineTrigger
      }
      steps {
        ...StepDefinition
      }
    }
  }
}
    fragment PipelineTrigger on PipelineTrigger {
  kind
  cron
  timeZone
  event
  if
}
fragment StepDefinition on PipelineStep {
  key
  kind
  needs
  join
  if
  retries
  agent
  mode
  prompt
  script
  message
  timeoutSeconds
  inputs {
    name
    expression
  }
}`),"\n  mutation PipelineSetEnabled($id: ID!, $enabled: Boolean!) { setPipelineEnabled(id: $id, enabled: $enabled) { id } }\n":new W(`
    mutation PipelineSetEnabled($id: ID!, $enabled: Boolean!) {
  setPipelineEnabled(id: $id, enabled: $enabled) {
    id
  }
}
    `),"\n  mutation PipelineDelete($id: ID!) { deletePipeline(id: $id) }\n":new W(`
    mutation PipelineDelete($id: ID!) {
  deletePipeline(id: $id)
}
    `),"\n  fragment StepState on StepRun {\n    id key kind status attempts reason startedAt endedAt\n    usage { costMicros priced }\n    conversation { id }\n    ticket { id title }\n    decidedBy { id name }\n  }\n":g_,"\n  query PipelineRunPage($id: ID!) {\n    pipelineRun(id: $id) {\n      id createdAt endedAt status trigger failure input\n      pipeline { id name }\n      caller { id name }\n      usage { ...UsageFacts }\n      definition { name steps { ...StepDefinition } }\n      steps { ...StepState }\n    }\n  }\n":new W(`
    query PipelineRunPage($id: ID!) {
  pipelineRun(id: $id) {
    id
    createdAt
    endedAt
    status
    trigger
    failure
    input
    pipeline {
      id
      name
    }
    caller {
      id
      name
    }
    usage {
      ...UsageFacts
    }
    definition {
      name
      steps {
        ...StepDefinition
      }
    }
    steps {
      ...StepState
    }
  }
}
    fragment StepState on StepRun {
  id
  key
  kind
  status
  attempts
  reason
  startedAt
  endedAt
  usage {
    costMicros
    priced
  }
  conversation {
    id
  }
  ticket {
    id
    title
  }
  decidedBy {
    id
    name
  }
}
fragment StepDefinition on PipelineStep {
  key
  kind
  needs
  join
  if
  retries
  agent
  mode
  prompt
  script
  message
  timeoutSeconds
  inputs {
    name
    expression
  }
}
fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}`),"\n  mutation PipelineRunCancel($id: ID!) { cancelPipelineRun(id: $id) { id } }\n":new W(`
    mutation PipelineRunCancel($id: ID!) {
  cancelPipelineRun(id: $id) {
    id
  }
}
    `),"\n  query PipelineRunRows($workspaceID: ID!, $pipelineID: ID, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      pipelineRuns(first: 20, after: $after, where: { pipelineID: $pipelineID }, orderBy: { field: CREATED_AT, direction: DESC }) {\n        edges { node { id createdAt endedAt status trigger definition { name } steps { id status } usage { costMicros priced } } }\n        pageInfo { hasNextPage endCursor }\n      }\n    }\n  }\n":new W(`
    query PipelineRunRows($workspaceID: ID!, $pipelineID: ID, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    pipelineRuns(
      first: 20
      after: $after
      where: {pipelineID: $pipelineID}
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      edges {
        node {
          id
          createdAt
          endedAt
          status
          trigger
          definition {
            name
          }
          steps {
            id
            status
          }
          usage {
            costMicros
            priced
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),"\n  fragment PipelineTrigger on PipelineTrigger { kind cron timeZone event if }\n":__,"\n  query PipelineRows($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      pipelines(first: 50, after: $after) {\n        edges {\n          node {\n            id name enabled nextAt\n            definition { description triggers { ...PipelineTrigger } }\n            runs(first: 1, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id status } } }\n          }\n        }\n        pageInfo { hasNextPage endCursor }\n      }\n    }\n  }\n":new W(`
    query PipelineRows($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    pipelines(first: 50, after: $after) {
      edges {
        node {
          id
          name
          enabled
          nextAt
          definition {
            description
            triggers {
              ...PipelineTrigger
            }
          }
          runs(first: 1, orderBy: {field: CREATED_AT, direction: DESC}) {
            edges {
              node {
                id
                status
              }
            }
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment PipelineTrigger on PipelineTrigger {
  kind
  cron
  timeZone
  event
  if
}`),"\n  fragment StepDefinition on PipelineStep { key kind needs join if retries agent mode prompt script message timeoutSeconds inputs { name expression } }\n":v_,"\n  query PipelineStepData($id: ID!) {\n    node(id: $id) { __typename ... on StepRun { id inputs outputs log } }\n  }\n":new W(`
    query PipelineStepData($id: ID!) {
  node(id: $id) {
    __typename
    ... on StepRun {
      id
      inputs
      outputs
      log
    }
  }
}
    `),"\n  mutation PipelineStart($id: ID!, $input: JSON) { startPipeline(id: $id, input: $input) { id } }\n":new W(`
    mutation PipelineStart($id: ID!, $input: JSON) {
  startPipeline(id: $id, input: $input) {
    id
  }
}
    `),"\n  mutation PipelineRotateSecret($id: ID!) { rotateWebhookSecret(id: $id) }\n":new W(`
    mutation PipelineRotateSecret($id: ID!) {
  rotateWebhookSecret(id: $id)
}
    `),"\n  query RunPrompt($runID: ID!) { run(id: $runID) { id prompt { label text stable } } }\n":new W(`
    query RunPrompt($runID: ID!) {
  run(id: $runID) {
    id
    prompt {
      label
      text
      stable
    }
  }
}
    `),"\n  fragment UsageFacts on Usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced }\n":S_,"\n  fragment RunFacts on Run {\n    id status liveness mode adapter model sandbox keySource startedAt endedAt capMicros capTokens\n    agent { id name }\n    usage { ...UsageFacts }\n    totalUsage { ...UsageFacts }\n  }\n":C_,"\n  fragment RunState on Run { status liveness endReason errorFamily checksPassed paused }\n":y_,"\n  fragment RunRow on Run {\n    id createdAt startedAt endedAt mode wakeReason spawnedByID reviewOfID\n    ...RunState\n    agent { id name }\n    conversation { id title }\n    ticket { id title }\n    message { id text }\n    usage { costMicros priced }\n  }\n":b_,"\n  query RunList($workspaceID: ID!, $where: RunWhereInput!, $first: Int!, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      runs(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {\n        totalCount\n        edges { node { ...RunRow } }\n        pageInfo { hasNextPage endCursor }\n      }\n    }\n  }\n":new W(`
    query RunList($workspaceID: ID!, $where: RunWhereInput!, $first: Int!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    runs(
      first: $first
      after: $after
      where: $where
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      totalCount
      edges {
        node {
          ...RunRow
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}
fragment RunRow on Run {
  id
  createdAt
  startedAt
  endedAt
  mode
  wakeReason
  spawnedByID
  reviewOfID
  ...RunState
  agent {
    id
    name
  }
  conversation {
    id
    title
  }
  ticket {
    id
    title
  }
  message {
    id
    text
  }
  usage {
    costMicros
    priced
  }
}`),"\n  fragment RunDetail on Run {\n    id createdAt startedAt endedAt conversationID spawnedByID goalID continued waitingFor notBefore summary errorCode mode\n    ...RunState\n    ...RunWake\n    ...RunFacts\n    ...RunReview\n    agent { id name }\n    checkResults { ...CheckResultRow }\n    questions(first: 20, where: { status: PENDING }) { edges { node { ...QuestionCard } } }\n    plan { ...PlanCard }\n    proposal { ...ProposalCard }\n  }\n":n1,"\n  query RunPage($id: ID!) { run(id: $id) { ...RunDetail } }\n":new W(`
    query RunPage($id: ID!) {
  run(id: $id) {
    ...RunDetail
  }
}
    fragment PlanCard on Plan {
  id
  goal
  status
  steps {
    key
    title
    detail
    dependsOn
  }
  decidedBy {
    id
    name
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment ProposalCard on Orchestration {
  id
  goal
  status
  budgetCents
  roles {
    name
    agentID
  }
  proposedTickets {
    key
    title
    body
    role
    parent
    blockedBy
  }
  decidedBy {
    id
    name
  }
  pipelineRun {
    id
  }
  run {
    id
    agent {
      id
      name
    }
  }
  conversation {
    id
    title
  }
}
fragment QuestionCard on Question {
  id
  text
  options
  status
  expiresAt
  run {
    id
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}
fragment CheckResultRow on CheckResult {
  id
  name
  command
  passed
  exitCode
  output
  durationMillis
}
fragment RunReview on Run {
  verdict
  verdictSummary
  findings(first: 200) {
    totalCount
    edges {
      node {
        id
        severity
        title
        detail
        path
        line
      }
    }
  }
}
fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}
fragment RunFacts on Run {
  id
  status
  liveness
  mode
  adapter
  model
  sandbox
  keySource
  startedAt
  endedAt
  capMicros
  capTokens
  agent {
    id
    name
  }
  usage {
    ...UsageFacts
  }
  totalUsage {
    ...UsageFacts
  }
}
fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}
fragment RunDetail on Run {
  id
  createdAt
  startedAt
  endedAt
  conversationID
  spawnedByID
  goalID
  continued
  waitingFor
  notBefore
  summary
  errorCode
  mode
  ...RunState
  ...RunWake
  ...RunFacts
  ...RunReview
  agent {
    id
    name
  }
  checkResults {
    ...CheckResultRow
  }
  questions(first: 20, where: {status: PENDING}) {
    edges {
      node {
        ...QuestionCard
      }
    }
  }
  plan {
    ...PlanCard
  }
  proposal {
    ...ProposalCard
  }
}
fragment RunWake on Run {
  wakeReason
  task
  attempt
  retryOfID
  spawnedByID
  causedByID
  reviewOfID
  goalID
  checkRound
  mergedWakes
  hops
  continuationSummary
  conversation {
    id
    title
  }
  message {
    id
    text
    user {
      id
      name
    }
    agent {
      id
      name
    }
  }
  caller {
    id
    name
  }
  parentRun {
    id
  }
  ticket {
    id
    title
  }
  stepRun {
    id
    key
  }
  pipelineRun {
    id
    pipeline {
      id
      name
    }
  }
}`),"\n  mutation RunPageStop($id: ID!) { stopRun(id: $id) { id } }\n":new W(`
    mutation RunPageStop($id: ID!) {
  stopRun(id: $id) {
    id
  }
}
    `),"\n  mutation RunPageResume($id: ID!) { resumeRun(id: $id) { id } }\n":new W(`
    mutation RunPageResume($id: ID!) {
  resumeRun(id: $id) {
    id
  }
}
    `),"\n  mutation RunPageRetry($id: ID!) { retryRun(id: $id) { id } }\n":new W(`
    mutation RunPageRetry($id: ID!) {
  retryRun(id: $id) {
    id
  }
}
    `),"\n  subscription RunPageTree($runID: ID!) {\n    runTree(runID: $runID) {\n      aboveID relation\n      run { id attempt wakeReason endedAt ...RunState agent { id name } usage { costMicros priced } }\n    }\n  }\n":new W(`
    subscription RunPageTree($runID: ID!) {
  runTree(runID: $runID) {
    aboveID
    relation
    run {
      id
      attempt
      wakeReason
      endedAt
      ...RunState
      agent {
        id
        name
      }
      usage {
        costMicros
        priced
      }
    }
  }
}
    fragment RunState on Run {
  status
  liveness
  endReason
  errorFamily
  checksPassed
  paused
}`),"\n  fragment RunWake on Run {\n    wakeReason task attempt retryOfID spawnedByID causedByID reviewOfID goalID checkRound mergedWakes hops continuationSummary\n    conversation { id title }\n    message { id text user { id name } agent { id name } }\n    caller { id name }\n    parentRun { id }\n    ticket { id title }\n    stepRun { id key }\n    pipelineRun { id pipeline { id name } }\n  }\n":x_,"\n  fragment SettingsAuditEntry on AuditEntry { id createdAt userName userID tokenID workspaceID mutation subjectID errorCode arguments }\n":r1,"\n  query SettingsAudit($where: AuditEntryWhereInput!, $after: Cursor) {\n    auditLog(first: 50, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {\n      edges { node { ...SettingsAuditEntry } }\n      pageInfo { hasNextPage endCursor }\n    }\n  }\n":new W(`
    query SettingsAudit($where: AuditEntryWhereInput!, $after: Cursor) {
  auditLog(
    first: 50
    after: $after
    where: $where
    orderBy: {field: CREATED_AT, direction: DESC}
  ) {
    edges {
      node {
        ...SettingsAuditEntry
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment SettingsAuditEntry on AuditEntry {
  id
  createdAt
  userName
  userID
  tokenID
  workspaceID
  mutation
  subjectID
  errorCode
  arguments
}`),"\n  mutation SettingsSetChecks($input: SetChecksInput!) { setChecks(input: $input) { id } }\n":new W(`
    mutation SettingsSetChecks($input: SetChecksInput!) {
  setChecks(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsRenameWorkspace($id: ID!, $name: String!) { updateWorkspace(id: $id, input: { name: $name }) { id } }\n":new W(`
    mutation SettingsRenameWorkspace($id: ID!, $name: String!) {
  updateWorkspace(id: $id, input: {name: $name}) {
    id
  }
}
    `),"\n  mutation SettingsDeleteWorkspace($id: ID!) { deleteWorkspace(id: $id) }\n":new W(`
    mutation SettingsDeleteWorkspace($id: ID!) {
  deleteWorkspace(id: $id)
}
    `),"\n  fragment SettingsRule on Guardrail { id effect commandPrefix decision agent { id name } space { id name } }\n":i1,"\n  query SettingsRules($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) { id guardrails(first: 100, after: $after) { edges { node { ...SettingsRule } } pageInfo { hasNextPage endCursor } } }\n  }\n":new W(`
    query SettingsRules($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    guardrails(first: 100, after: $after) {
      edges {
        node {
          ...SettingsRule
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment SettingsRule on Guardrail {
  id
  effect
  commandPrefix
  decision
  agent {
    id
    name
  }
  space {
    id
    name
  }
}`),"\n  query SettingsScopes($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name } } }\n      spaces(first: 200, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id name } } }\n    }\n  }\n":new W(`
    query SettingsScopes($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    agents(first: 1000, where: {statusNEQ: ARCHIVED}) {
      edges {
        node {
          id
          name
        }
      }
    }
    spaces(first: 200, orderBy: {field: CREATED_AT, direction: DESC}) {
      edges {
        node {
          id
          name
        }
      }
    }
  }
}
    `),"\n  mutation SettingsSetRule($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }\n":new W(`
    mutation SettingsSetRule($input: SetGuardrailInput!) {
  setGuardrail(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsDeleteRule($id: ID!) { deleteGuardrail(id: $id) }\n":new W(`
    mutation SettingsDeleteRule($id: ID!) {
  deleteGuardrail(id: $id)
}
    `),"\n  mutation SettingsCreateUser($input: CreateUserInput!) { createUser(input: $input) { id } }\n":new W(`
    mutation SettingsCreateUser($input: CreateUserInput!) {
  createUser(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsUpdateUser($id: ID!, $input: UpdateUserInput!) { updateUser(id: $id, input: $input) { id } }\n":new W(`
    mutation SettingsUpdateUser($id: ID!, $input: UpdateUserInput!) {
  updateUser(id: $id, input: $input) {
    id
  }
}
    `),"\n  fragment SettingsMember on Member { id role user { id name email serverOwner } }\n":a1,"\n  query SettingsMembers($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) { id members(first: 100, after: $after) { edges { node { ...SettingsMember } } pageInfo { hasNextPage endCursor } } }\n  }\n":new W(`
    query SettingsMembers($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    members(first: 100, after: $after) {
      edges {
        node {
          ...SettingsMember
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment SettingsMember on Member {
  id
  role
  user {
    id
    name
    email
    serverOwner
  }
}`),"\n  mutation SettingsRemoveMember($id: ID!) { removeMember(id: $id) }\n":new W(`
    mutation SettingsRemoveMember($id: ID!) {
  removeMember(id: $id)
}
    `),"\n  mutation SettingsArchiveUser($id: ID!) { archiveUser(id: $id) { id } }\n":new W(`
    mutation SettingsArchiveUser($id: ID!) {
  archiveUser(id: $id) {
    id
  }
}
    `),"\n  fragment SettingsFact on Fact { id text createdAt retiredAt runID user { id name } agent { id name } }\n":o1,"\n  query SettingsFacts($workspaceID: ID!, $where: FactWhereInput, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      facts(first: 50, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { ...SettingsFact } } pageInfo { hasNextPage endCursor } }\n    }\n  }\n":new W(`
    query SettingsFacts($workspaceID: ID!, $where: FactWhereInput, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    facts(
      first: 50
      after: $after
      where: $where
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      edges {
        node {
          ...SettingsFact
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment SettingsFact on Fact {
  id
  text
  createdAt
  retiredAt
  runID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}`),"\n  query SettingsSearchFacts($workspaceID: ID!, $words: String!) { searchFacts(workspaceID: $workspaceID, query: $words, first: 50) { ...SettingsFact } }\n":new W(`
    query SettingsSearchFacts($workspaceID: ID!, $words: String!) {
  searchFacts(workspaceID: $workspaceID, query: $words, first: 50) {
    ...SettingsFact
  }
}
    fragment SettingsFact on Fact {
  id
  text
  createdAt
  retiredAt
  runID
  user {
    id
    name
  }
  agent {
    id
    name
  }
}`),"\n  mutation SettingsSaveFact($workspaceID: ID!, $text: String!) { saveFact(workspaceID: $workspaceID, text: $text) { id } }\n":new W(`
    mutation SettingsSaveFact($workspaceID: ID!, $text: String!) {
  saveFact(workspaceID: $workspaceID, text: $text) {
    id
  }
}
    `),"\n  mutation SettingsRetireFact($id: ID!) { retireFact(id: $id) { id } }\n":new W(`
    mutation SettingsRetireFact($id: ID!) {
  retireFact(id: $id) {
    id
  }
}
    `),"\n  query SettingsPolicy($workspaceID: ID!) { workspace(id: $workspaceID) { id allowedHosts approvalTimeoutSeconds unattendedApprovalSeconds } }\n":new W(`
    query SettingsPolicy($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    allowedHosts
    approvalTimeoutSeconds
    unattendedApprovalSeconds
  }
}
    `),"\n  mutation SettingsSetPolicy($input: SetWorkspacePolicyInput!) { setWorkspacePolicy(input: $input) { id } }\n":new W(`
    mutation SettingsSetPolicy($input: SetWorkspacePolicyInput!) {
  setWorkspacePolicy(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsSetPrice($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }\n":new W(`
    mutation SettingsSetPrice($input: SetModelPriceInput!) {
  setModelPrice(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsDeletePrice($providerID: ID!, $model: String!) { deleteModelPrice(providerID: $providerID, model: $model) { id } }\n":new W(`
    mutation SettingsDeletePrice($providerID: ID!, $model: String!) {
  deleteModelPrice(providerID: $providerID, model: $model) {
    id
  }
}
    `),"\n  fragment SettingsProvider on Provider {\n    id name kind baseURL embeddingModel hasAPIKey hasOAuth\n    prices { model input output cacheRead cacheWrite }\n  }\n":s1,"\n  query SettingsProviders($after: Cursor) {\n    providers(first: 50, after: $after) { edges { node { ...SettingsProvider } } pageInfo { hasNextPage endCursor } }\n  }\n":new W(`
    query SettingsProviders($after: Cursor) {
  providers(first: 50, after: $after) {
    edges {
      node {
        ...SettingsProvider
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment SettingsProvider on Provider {
  id
  name
  kind
  baseURL
  embeddingModel
  hasAPIKey
  hasOAuth
  prices {
    model
    input
    output
    cacheRead
    cacheWrite
  }
}`),"\n  mutation SettingsUpdateProvider($id: ID!, $input: UpdateProviderInput!) { updateProvider(id: $id, input: $input) { id } }\n":new W(`
    mutation SettingsUpdateProvider($id: ID!, $input: UpdateProviderInput!) {
  updateProvider(id: $id, input: $input) {
    id
  }
}
    `),"\n  mutation SettingsSetEmbeddings($providerID: ID!, $model: String) { setEmbeddingModel(providerID: $providerID, model: $model) { id } }\n":new W(`
    mutation SettingsSetEmbeddings($providerID: ID!, $model: String) {
  setEmbeddingModel(providerID: $providerID, model: $model) {
    id
  }
}
    `),"\n  mutation SettingsDeleteProvider($id: ID!) { deleteProvider(id: $id) }\n":new W(`
    mutation SettingsDeleteProvider($id: ID!) {
  deleteProvider(id: $id)
}
    `),"\n  fragment SettingsRepo on Repo {\n    id name source defaultBranch remoteURL pushableRefs allowsForcePush checkRetries\n    checks { name command timeoutSeconds }\n  }\n":c1,"\n  query SettingsRepos($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) { id repos(first: 50, after: $after) { edges { node { ...SettingsRepo } } pageInfo { hasNextPage endCursor } } }\n  }\n":new W(`
    query SettingsRepos($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    repos(first: 50, after: $after) {
      edges {
        node {
          ...SettingsRepo
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment SettingsRepo on Repo {
  id
  name
  source
  defaultBranch
  remoteURL
  pushableRefs
  allowsForcePush
  checkRetries
  checks {
    name
    command
    timeoutSeconds
  }
}`),"\n  mutation SettingsUpdateRepo($id: ID!, $input: UpdateRepoInput!) { updateRepo(id: $id, input: $input) { id } }\n":new W(`
    mutation SettingsUpdateRepo($id: ID!, $input: UpdateRepoInput!) {
  updateRepo(id: $id, input: $input) {
    id
  }
}
    `),"\n  mutation SettingsSetPushRule($input: SetPushRuleInput!) { setPushRule(input: $input) { id } }\n":new W(`
    mutation SettingsSetPushRule($input: SetPushRuleInput!) {
  setPushRule(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsDeleteRepo($id: ID!) { deleteRepo(id: $id) }\n":new W(`
    mutation SettingsDeleteRepo($id: ID!) {
  deleteRepo(id: $id)
}
    `),"\n  query SettingsAdapters { adapters { name installed version problem providers steers enforces cannotEnforce } }\n":new W(`
    query SettingsAdapters {
  adapters {
    name
    installed
    version
    problem
    providers
    steers
    enforces
    cannotEnforce
  }
}
    `),"\n  query SettingsNodes { clusterNodes { id host version role alive draining running } }\n":new W(`
    query SettingsNodes {
  clusterNodes {
    id
    host
    version
    role
    alive
    draining
    running
  }
}
    `),"\n  query SettingsSkills($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) { id skills(first: 25, after: $after) { edges { node { id name description body } } pageInfo { hasNextPage endCursor } } }\n  }\n":new W(`
    query SettingsSkills($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    skills(first: 25, after: $after) {
      edges {
        node {
          id
          name
          description
          body
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),"\n  mutation SettingsCreateSkill($input: CreateSkillInput!) { createSkill(input: $input) { id } }\n":new W(`
    mutation SettingsCreateSkill($input: CreateSkillInput!) {
  createSkill(input: $input) {
    id
  }
}
    `),"\n  mutation SettingsUpdateSkill($id: ID!, $input: UpdateSkillInput!) { updateSkill(id: $id, input: $input) { id } }\n":new W(`
    mutation SettingsUpdateSkill($id: ID!, $input: UpdateSkillInput!) {
  updateSkill(id: $id, input: $input) {
    id
  }
}
    `),"\n  mutation SettingsDeleteSkill($id: ID!) { deleteSkill(id: $id) }\n":new W(`
    mutation SettingsDeleteSkill($id: ID!) {
  deleteSkill(id: $id)
}
    `),"\n  query SettingsTokens($after: Cursor) {\n    tokens(first: 50, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {\n      edges { node { id name createdAt user { id name } } }\n      pageInfo { hasNextPage endCursor }\n    }\n  }\n":new W(`
    query SettingsTokens($after: Cursor) {
  tokens(first: 50, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
    edges {
      node {
        id
        name
        createdAt
        user {
          id
          name
        }
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),"\n  mutation SettingsRevokeToken($id: ID!) { revokeToken(id: $id) }\n":new W(`
    mutation SettingsRevokeToken($id: ID!) {
  revokeToken(id: $id)
}
    `),"\n  query SettingsWhatIf($input: WhatIfInput!) { whatIf(input: $input) { decision reason effects } }\n":new W(`
    query SettingsWhatIf($input: WhatIfInput!) {
  whatIf(input: $input) {
    decision
    reason
    effects
  }
}
    `),"\n  mutation SetupCreateWorkspace($name: String!) { createWorkspace(input: { name: $name }) { id } }\n":new W(`
    mutation SetupCreateWorkspace($name: String!) {
  createWorkspace(input: {name: $name}) {
    id
  }
}
    `),"\n  mutation SetupCreateProvider($input: CreateProviderInput!) { createProvider(input: $input) { id } }\n":new W(`
    mutation SetupCreateProvider($input: CreateProviderInput!) {
  createProvider(input: $input) {
    id
  }
}
    `),"\n  mutation SetupCreateRepo($input: CreateRepoInput!) { createRepo(input: $input) { id } }\n":new W(`
    mutation SetupCreateRepo($input: CreateRepoInput!) {
  createRepo(input: $input) {
    id
  }
}
    `),"\n  query SettingsUsers { users(first: 1000) { edges { node { id name email archivedAt serverOwner } } } }\n":new W(`
    query SettingsUsers {
  users(first: 1000) {
    edges {
      node {
        id
        name
        email
        archivedAt
        serverOwner
      }
    }
  }
}
    `),"\n  mutation SettingsCreateToken($input: CreateTokenInput!) { createToken(input: $input) { secret } }\n":new W(`
    mutation SettingsCreateToken($input: CreateTokenInput!) {
  createToken(input: $input) {
    secret
  }
}
    `),"\n  mutation SettingsSetMember($input: SetMemberInput!) { setMember(input: $input) { id } }\n":new W(`
    mutation SettingsSetMember($input: SetMemberInput!) {
  setMember(input: $input) {
    id
  }
}
    `),"\n  fragment Policy on BudgetPolicy { id name monthlyCents softPercent enforcement monthToDateMicros reservedMicros }\n":l1,"\n  query Budgets($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id monthToDateMicros\n      budgetPolicy { id name }\n      budgetPolicies(first: 1000) { edges { node { ...Policy } } }\n      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name monthlyBudgetCents monthToDateMicros budgetPolicy { id name } } } }\n    }\n  }\n":new W(`
    query Budgets($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    monthToDateMicros
    budgetPolicy {
      id
      name
    }
    budgetPolicies(first: 1000) {
      edges {
        node {
          ...Policy
        }
      }
    }
    agents(first: 1000, where: {statusNEQ: ARCHIVED}) {
      edges {
        node {
          id
          name
          monthlyBudgetCents
          monthToDateMicros
          budgetPolicy {
            id
            name
          }
        }
      }
    }
  }
}
    fragment Policy on BudgetPolicy {
  id
  name
  monthlyCents
  softPercent
  enforcement
  monthToDateMicros
  reservedMicros
}`),"\n  mutation PolicyDelete($id: ID!) { deleteBudgetPolicy(id: $id) }\n":new W(`
    mutation PolicyDelete($id: ID!) {
  deleteBudgetPolicy(id: $id)
}
    `),"\n  query SpendIncidents($workspaceID: ID!, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      budgetIncidents(first: 50, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {\n        edges { node { id createdAt level period ceilingCents spentMicros agent { id name status } } }\n        pageInfo { hasNextPage endCursor }\n      }\n    }\n  }\n":new W(`
    query SpendIncidents($workspaceID: ID!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    budgetIncidents(
      first: 50
      after: $after
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      edges {
        node {
          id
          createdAt
          level
          period
          ceilingCents
          spentMicros
          agent {
            id
            name
            status
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),"\n  mutation PolicyCreate($input: CreateBudgetPolicyInput!) { createBudgetPolicy(input: $input) { id } }\n":new W(`
    mutation PolicyCreate($input: CreateBudgetPolicyInput!) {
  createBudgetPolicy(input: $input) {
    id
  }
}
    `),"\n  mutation PolicyUpdate($id: ID!, $input: UpdateBudgetPolicyInput!) { updateBudgetPolicy(id: $id, input: $input) { id } }\n":new W(`
    mutation PolicyUpdate($id: ID!, $input: UpdateBudgetPolicyInput!) {
  updateBudgetPolicy(id: $id, input: $input) {
    id
  }
}
    `),"\n  mutation PolicyLinkWorkspace($id: ID!, $policyID: ID) { setWorkspaceBudget(workspaceID: $id, policyID: $policyID) { id } }\n":new W(`
    mutation PolicyLinkWorkspace($id: ID!, $policyID: ID) {
  setWorkspaceBudget(workspaceID: $id, policyID: $policyID) {
    id
  }
}
    `),"\n  mutation PolicyLinkAgent($id: ID!, $policyID: ID, $clear: Boolean!) { updateAgent(id: $id, input: { budgetPolicyID: $policyID, clearBudgetPolicy: $clear }) { id } }\n":new W(`
    mutation PolicyLinkAgent($id: ID!, $policyID: ID, $clear: Boolean!) {
  updateAgent(
    id: $id
    input: {budgetPolicyID: $policyID, clearBudgetPolicy: $clear}
  ) {
    id
  }
}
    `),"\n  fragment SpendFigures on SpendRow { day agentID agentName model requests estimatedMicros cacheHitRate usage { ...UsageFacts } }\n":u1,"\n  query SpendReport($daily: SpendInput!, $whole: SpendInput!) {\n    daily: spend(input: $daily) { from to rows { ...SpendFigures } }\n    whole: spend(input: $whole) { total { ...SpendFigures } rows { ...SpendFigures } }\n  }\n":new W(`
    query SpendReport($daily: SpendInput!, $whole: SpendInput!) {
  daily: spend(input: $daily) {
    from
    to
    rows {
      ...SpendFigures
    }
  }
  whole: spend(input: $whole) {
    total {
      ...SpendFigures
    }
    rows {
      ...SpendFigures
    }
  }
}
    fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}
fragment SpendFigures on SpendRow {
  day
  agentID
  agentName
  model
  requests
  estimatedMicros
  cacheHitRate
  usage {
    ...UsageFacts
  }
}`),"\n  query SpendCsv($input: SpendInput!) { spend(input: $input) { from to csv } }\n":new W(`
    query SpendCsv($input: SpendInput!) {
  spend(input: $input) {
    from
    to
    csv
  }
}
    `),"\n  query TicketSpaces($workspaceID: ID!) {\n    workspace(id: $workspaceID) { id spaces(first: 200, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id name } } } }\n  }\n":new W(`
    query TicketSpaces($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    spaces(first: 200, orderBy: {field: CREATED_AT, direction: DESC}) {
      edges {
        node {
          id
          name
        }
      }
    }
  }
}
    `),"\n  mutation TicketCreate($input: CreateTicketInput!) { createTicket(input: $input) { id } }\n":new W(`
    mutation TicketCreate($input: CreateTicketInput!) {
  createTicket(input: $input) {
    id
  }
}
    `),"\n  mutation TicketUpdate($id: ID!, $input: UpdateTicketInput!) { updateTicket(id: $id, input: $input) { id } }\n":new W(`
    mutation TicketUpdate($id: ID!, $input: UpdateTicketInput!) {
  updateTicket(id: $id, input: $input) {
    id
  }
}
    `),"\n  query TicketPage($id: ID!) {\n    ticket(id: $id) {\n      ...TicketRow\n      body result endedAt\n      space { id name }\n      conversation { id }\n      createdBy { id name }\n      createdByAgent { id name }\n      blockers(first: 100) { edges { node { id title status } } }\n      blocks(first: 100) { edges { node { id title status } } }\n      children(first: 1) { totalCount }\n      runs(first: 1) { totalCount }\n      usage { ...UsageFacts }\n      totalUsage { ...UsageFacts }\n      checkResults { ...CheckResultRow }\n    }\n  }\n":new W(`
    query TicketPage($id: ID!) {
  ticket(id: $id) {
    ...TicketRow
    body
    result
    endedAt
    space {
      id
      name
    }
    conversation {
      id
    }
    createdBy {
      id
      name
    }
    createdByAgent {
      id
      name
    }
    blockers(first: 100) {
      edges {
        node {
          id
          title
          status
        }
      }
    }
    blocks(first: 100) {
      edges {
        node {
          id
          title
          status
        }
      }
    }
    children(first: 1) {
      totalCount
    }
    runs(first: 1) {
      totalCount
    }
    usage {
      ...UsageFacts
    }
    totalUsage {
      ...UsageFacts
    }
    checkResults {
      ...CheckResultRow
    }
  }
}
    fragment CheckResultRow on CheckResult {
  id
  name
  command
  passed
  exitCode
  output
  durationMillis
}
fragment UsageFacts on Usage {
  inputTokens
  outputTokens
  cacheReadTokens
  cacheWriteTokens
  costMicros
  priced
}
fragment TicketRow on Ticket {
  id
  title
  status
  createdAt
  assignee {
    id
    name
  }
  parent {
    id
    title
  }
}`),"\n  query TicketDiff($id: ID!) { ticket(id: $id) { id diff { ...DiffView } } }\n":new W(`
    query TicketDiff($id: ID!) {
  ticket(id: $id) {
    id
    diff {
      ...DiffView
    }
  }
}
    fragment DiffView on Diff {
  repos {
    repoID
    name
    patch
    exact
    truncated
    files {
      path
      oldPath
      kind
      additions
      deletions
      binary
    }
    commits {
      sha
      author
      message
    }
  }
}`),"\n  mutation TicketDelete($id: ID!) { deleteTicket(id: $id) }\n":new W(`
    mutation TicketDelete($id: ID!) {
  deleteTicket(id: $id)
}
    `),"\n  fragment TicketRow on Ticket {\n    id title status createdAt\n    assignee { id name }\n    parent { id title }\n  }\n":d1,"\n  query TicketRows($workspaceID: ID!, $where: TicketWhereInput!, $first: Int!, $after: Cursor) {\n    workspace(id: $workspaceID) {\n      id\n      tickets(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {\n        totalCount\n        edges { node { ...TicketRow } }\n        pageInfo { hasNextPage endCursor }\n      }\n    }\n  }\n":new W(`
    query TicketRows($workspaceID: ID!, $where: TicketWhereInput!, $first: Int!, $after: Cursor) {
  workspace(id: $workspaceID) {
    id
    tickets(
      first: $first
      after: $after
      where: $where
      orderBy: {field: CREATED_AT, direction: DESC}
    ) {
      totalCount
      edges {
        node {
          ...TicketRow
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment TicketRow on Ticket {
  id
  title
  status
  createdAt
  assignee {
    id
    name
  }
  parent {
    id
    title
  }
}`),"\n  mutation TicketMove($id: ID!, $status: TicketStatus!) { updateTicket(id: $id, input: { status: $status }) { id } }\n":new W(`
    mutation TicketMove($id: ID!, $status: TicketStatus!) {
  updateTicket(id: $id, input: {status: $status}) {
    id
  }
}
    `),"\n  mutation TicketAssign($id: ID!, $agentID: ID!) { assignTicket(id: $id, agentID: $agentID) { id } }\n":new W(`
    mutation TicketAssign($id: ID!, $agentID: ID!) {
  assignTicket(id: $id, agentID: $agentID) {
    id
  }
}
    `),"\n  mutation TicketUnassign($id: ID!) { unassignTicket(id: $id) { id } }\n":new W(`
    mutation TicketUnassign($id: ID!) {
  unassignTicket(id: $id) {
    id
  }
}
    `),"\n  query WelcomeProgress($workspaceID: ID!) {\n    providers(first: 100) { edges { node { id name kind baseURL hasAPIKey hasOAuth } } }\n    workspace(id: $workspaceID) {\n      id\n      repos(first: 3) { edges { node { id name } } }\n      agents(first: 1, where: { statusNEQ: ARCHIVED }) { edges { node { id name } } }\n    }\n  }\n":new W(`
    query WelcomeProgress($workspaceID: ID!) {
  providers(first: 100) {
    edges {
      node {
        id
        name
        kind
        baseURL
        hasAPIKey
        hasOAuth
      }
    }
  }
  workspace(id: $workspaceID) {
    id
    repos(first: 3) {
      edges {
        node {
          id
          name
        }
      }
    }
    agents(first: 1, where: {statusNEQ: ARCHIVED}) {
      edges {
        node {
          id
          name
        }
      }
    }
  }
}
    `),"\n  mutation WelcomeStartDemo { startDemo { runs { id workspaceID conversationID } } }\n":new W(`
    mutation WelcomeStartDemo {
  startDemo {
    runs {
      id
      workspaceID
      conversationID
    }
  }
}
    `),"\n  mutation WelcomeCreateAgent($input: CreateAgentInput!) { createAgent(input: $input) { id } }\n":new W(`
    mutation WelcomeCreateAgent($input: CreateAgentInput!) {
  createAgent(input: $input) {
    id
  }
}
    `),"\n  mutation WelcomeCreateConversation($input: CreateConversationInput!) { createConversation(input: $input) { id } }\n":new W(`
    mutation WelcomeCreateConversation($input: CreateConversationInput!) {
  createConversation(input: $input) {
    id
  }
}
    `),"\n  mutation WelcomeSend($input: SendMessageInput!) { sendMessage(input: $input) { notice } }\n":new W(`
    mutation WelcomeSend($input: SendMessageInput!) {
  sendMessage(input: $input) {
    notice
  }
}
    `),"\n  query Session {\n    viewer { id name email serverOwner }\n    serverInfo { version sandbox worktrees }\n    workspaces(first: 1000) { edges { node { id name } } }\n  }\n":new W(`
    query Session {
  viewer {
    id
    name
    email
    serverOwner
  }
  serverInfo {
    version
    sandbox
    worktrees
  }
  workspaces(first: 1000) {
    edges {
      node {
        id
        name
      }
    }
  }
}
    `),"\n  query ShellWorkspace($workspaceID: ID!, $userID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      name\n      lastSeq\n      members(first: 1, where: { userID: $userID }) { edges { node { id role } } }\n    }\n  }\n":new W(`
    query ShellWorkspace($workspaceID: ID!, $userID: ID!) {
  workspace(id: $workspaceID) {
    id
    name
    lastSeq
    members(first: 1, where: {userID: $userID}) {
      edges {
        node {
          id
          role
        }
      }
    }
  }
}
    `),"\n  subscription ShellChanges($workspaceID: ID!, $after: Int!) {\n    workspaceEvents(workspaceID: $workspaceID, after: $after) { seq type }\n  }\n":new W(`
    subscription ShellChanges($workspaceID: ID!, $after: Int!) {
  workspaceEvents(workspaceID: $workspaceID, after: $after) {
    seq
    type
  }
}
    `),"\n  fragment PendingApproval on Approval {\n    id\n    createdAt\n    summary\n    reason\n    status\n    expiresAt\n    runID\n    run { id conversationID agent { id name } conversation { id title } }\n  }\n":f1,"\n  subscription ShellApprovals($workspaceID: ID!) {\n    approvals(workspaceID: $workspaceID) { ...PendingApproval }\n  }\n":new W(`
    subscription ShellApprovals($workspaceID: ID!) {
  approvals(workspaceID: $workspaceID) {
    ...PendingApproval
  }
}
    fragment PendingApproval on Approval {
  id
  createdAt
  summary
  reason
  status
  expiresAt
  runID
  run {
    id
    conversationID
    agent {
      id
      name
    }
    conversation {
      id
      title
    }
  }
}`),"\n  query ShellSetup($workspaceID: ID!) {\n    providers(first: 1) { totalCount }\n    workspace(id: $workspaceID) {\n      id\n      repos(first: 1) { totalCount }\n      agents(first: 1) { totalCount }\n      conversations(first: 1) { totalCount }\n    }\n  }\n":new W(`
    query ShellSetup($workspaceID: ID!) {
  providers(first: 1) {
    totalCount
  }
  workspace(id: $workspaceID) {
    id
    repos(first: 1) {
      totalCount
    }
    agents(first: 1) {
      totalCount
    }
    conversations(first: 1) {
      totalCount
    }
  }
}
    `),"\n  query ShellInboxCount($workspaceID: ID!) {\n    workspace(id: $workspaceID) {\n      id\n      questions(first: 1, where: { status: PENDING }) { totalCount }\n      plans(first: 1, where: { status: PROPOSED }) { totalCount }\n      orchestrations(first: 1, where: { status: PROPOSED }) { totalCount }\n      pipelineRuns(first: 100, where: { status: RUNNING }) { edges { node { id steps { id status } } } }\n      notifications(first: 1, where: { readAtIsNil: true }) { totalCount }\n    }\n  }\n":new W(`
    query ShellInboxCount($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    id
    questions(first: 1, where: {status: PENDING}) {
      totalCount
    }
    plans(first: 1, where: {status: PROPOSED}) {
      totalCount
    }
    orchestrations(first: 1, where: {status: PROPOSED}) {
      totalCount
    }
    pipelineRuns(first: 100, where: {status: RUNNING}) {
      edges {
        node {
          id
          steps {
            id
            status
          }
        }
      }
    }
    notifications(first: 1, where: {readAtIsNil: true}) {
      totalCount
    }
  }
}
    `)};function m1(e){return p1[e]??{}}var h1=b.createContext(null),g1=b.createContext(null),_1=b.createContext(null);function v1(e){let t=b.use(e);if(t===null)throw Error(`This page is outside the route that provides its context.`);return t}var y1=()=>v1(h1),b1=()=>v1(g1),x1=()=>v1(_1);function S1(){return Ca().id??``}var C1=300,w1=3e3;function T1(e,t,n,r){let[i,a]=b.useState(),o=b.useEffectEvent(()=>({load:r,on:n})),s=b.useRef(void 0);b.useEffect(()=>{if(e===null)return;let t=!1,n=!1,r=!1,i,c=async s=>{clearTimeout(i),n=!0,r=!1;let{data:c,error:u}=await o().load(s).then(e=>({data:e,error:void 0}),e=>({data:void 0,error:ac(e)}));t||(a(t=>({key:e,error:u,data:c??(t?.key===e?t.data:void 0)})),i=setTimeout(()=>{n=!1,r?l():u?.retryable&&(i=setTimeout(l,w1))},C1))},l=()=>{n?r=!0:c(!0)};s.current=l,c(!1);let u=function(e){return wm.add(e),()=>void wm.delete(e)}(e=>{(e===`ANYTHING`||o().on.includes(e))&&l()});return()=>{t=!0,s.current=void 0,clearTimeout(i),u()}},[e,t]);let c=i?.key===e?i:void 0;return{data:c?.data,error:c?.error,refetch:()=>s.current?.()}}function E1(e,t,n=[]){let r=T1(t===null?null:JSON.stringify(t)+e.toString(),1,n,()=>nh(e,t));return r.data||r.error||t===null?r:{...r,data:eh.readQuery(e.toString(),t,{requestPolicy:`cache-only`})?.data??void 0}}function e0(e){return e?.edges?.flatMap(e=>e?.node?[e.node]:[])??[]}function t0(e,t,n,r=[]){let i=t===null?null:JSON.stringify(t)+e.toString(),[a,o]=b.useState({key:i,pages:1}),s=a.key===i?a.pages:1,{data:c,error:l,refetch:u}=T1(i,s,r,async r=>{let i=[],a;for(let o=1;o<=s;o++){let c=r||o===s?`network-only`:`cache-first`;if(a=n(await nh(e,{...t,after:a?.pageInfo.endCursor},c)),i.push(...e0(a)),!a?.pageInfo.hasNextPage)break}return{rows:i,pages:s,totalCount:a?.totalCount,hasMore:a?.pageInfo.hasNextPage??!1}});return{data:c?.rows,error:l,refetch:u,totalCount:c?.totalCount,hasMore:c?.hasMore??!1,loadingMore:!l&&c!==void 0&&c.pages<s,loadMore:()=>o({key:i,pages:(c?.pages??0)+1})}}function n0(e){return Math.min(200*2**e,2500)*(1+Math.random()/5)}function r0(e,t,n=e=>e.retryable){let r=!1,i=0,a;async function o(e){let o=await n(e);if(r)return;if(!o){t.error(e);return}let c=setTimeout(s,n0(i++));a=()=>clearTimeout(c)}function s(){a=e({next(e){i=0,t.next(e)},error:e=>void o(e),complete:t.complete})}return s(),()=>{r=!0,a()}}function i0({open:e,after:t,onPruned:n},r){let i=t;return r0(t=>e(i,t),{...r,next(e){e.seq<=i||(i=e.seq,r.next(e))}},async e=>{if(e.code!==`PRUNED`||!n)return e.retryable;let t=await n().catch(()=>void 0);return t===void 0?!0:t<=i?!1:(i=t,!0)})}function a0(e){return e===null?`null`:Array.isArray(e)?`array`:typeof e}function o0(e){return a0(e)===`object`}function s0(e){return Array.isArray(e)&&e.length>0&&e.every(e=>`message`in e)}function c0(e,t){return e.length<124?e:t}var l0=(e=>(e[e.InternalServerError=4500]=`InternalServerError`,e[e.InternalClientError=4005]=`InternalClientError`,e[e.BadRequest=4400]=`BadRequest`,e[e.BadResponse=4004]=`BadResponse`,e[e.Unauthorized=4401]=`Unauthorized`,e[e.Forbidden=4403]=`Forbidden`,e[e.SubprotocolNotAcceptable=4406]=`SubprotocolNotAcceptable`,e[e.ConnectionInitialisationTimeout=4408]=`ConnectionInitialisationTimeout`,e[e.ConnectionAcknowledgementTimeout=4504]=`ConnectionAcknowledgementTimeout`,e[e.SubscriberAlreadyExists=4409]=`SubscriberAlreadyExists`,e[e.TooManyInitialisationRequests=4429]=`TooManyInitialisationRequests`,e))(l0||{}),u0=(e=>(e.ConnectionInit=`connection_init`,e.ConnectionAck=`connection_ack`,e.Ping=`ping`,e.Pong=`pong`,e.Subscribe=`subscribe`,e.Next=`next`,e.Error=`error`,e.Complete=`complete`,e))(u0||{});function d0(e){if(!o0(e))throw Error(`Message is expected to be an object, but got ${a0(e)}`);if(!e.type)throw Error(`Message is missing the 'type' property`);if(typeof e.type!=`string`)throw Error(`Message is expects the 'type' property to be a string, but got ${a0(e.type)}`);switch(e.type){case`connection_init`:case`connection_ack`:case`ping`:case`pong`:if(e.payload!=null&&!o0(e.payload))throw Error(`"${e.type}" message expects the 'payload' property to be an object or nullish or missing, but got "${e.payload}"`);break;case`subscribe`:if(typeof e.id!=`string`)throw Error(`"${e.type}" message expects the 'id' property to be a string, but got ${a0(e.id)}`);if(!e.id)throw Error(`"${e.type}" message requires a non-empty 'id' property`);if(!o0(e.payload))throw Error(`"${e.type}" message expects the 'payload' property to be an object, but got ${a0(e.payload)}`);if(typeof e.payload.query!=`string`)throw Error(`"${e.type}" message payload expects the 'query' property to be a string, but got ${a0(e.payload.query)}`);if(e.payload.variables!=null&&!o0(e.payload.variables))throw Error(`"${e.type}" message payload expects the 'variables' property to be a an object or nullish or missing, but got ${a0(e.payload.variables)}`);if(e.payload.operationName!=null&&a0(e.payload.operationName)!==`string`)throw Error(`"${e.type}" message payload expects the 'operationName' property to be a string or nullish or missing, but got ${a0(e.payload.operationName)}`);if(e.payload.extensions!=null&&!o0(e.payload.extensions))throw Error(`"${e.type}" message payload expects the 'extensions' property to be a an object or nullish or missing, but got ${a0(e.payload.extensions)}`);break;case`next`:if(typeof e.id!=`string`)throw Error(`"${e.type}" message expects the 'id' property to be a string, but got ${a0(e.id)}`);if(!e.id)throw Error(`"${e.type}" message requires a non-empty 'id' property`);if(!o0(e.payload))throw Error(`"${e.type}" message expects the 'payload' property to be an object, but got ${a0(e.payload)}`);break;case`error`:if(typeof e.id!=`string`)throw Error(`"${e.type}" message expects the 'id' property to be a string, but got ${a0(e.id)}`);if(!e.id)throw Error(`"${e.type}" message requires a non-empty 'id' property`);if(!s0(e.payload))throw Error(`"${e.type}" message expects the 'payload' property to be an array of GraphQL errors, but got ${JSON.stringify(e.payload)}`);break;case`complete`:if(typeof e.id!=`string`)throw Error(`"${e.type}" message expects the 'id' property to be a string, but got ${a0(e.id)}`);if(!e.id)throw Error(`"${e.type}" message requires a non-empty 'id' property`);break;default:throw Error(`Invalid message 'type' property "${e.type}"`)}return e}function f0(e,t){return d0(typeof e==`string`?JSON.parse(e,t):e)}function p0(e,t){return d0(e),JSON.stringify(e,t)}function m0(e){let{url:t,connectionParams:n,lazy:r=!0,onNonLazyError:i=console.error,lazyCloseTimeout:a=0,keepAlive:o=0,disablePong:s,connectionAckWaitTimeout:c=0,retryAttempts:l=5,retryWait:u=async function(e){let t=2**e;await new Promise(e=>setTimeout(e,t*1e3+Math.floor(Math.random()*2700+300)))},shouldRetry:d=g0,on:f,webSocketImpl:p,generateID:m=function(){return`xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx`.replace(/[xy]/g,e=>{let t=Math.random()*16|0;return(e==`x`?t:t&3|8).toString(16)})},jsonMessageReplacer:h,jsonMessageReviver:g}=e,_;if(p){if(!function(e){return typeof e==`function`&&`constructor`in e&&`CLOSED`in e&&`CLOSING`in e&&`CONNECTING`in e&&`OPEN`in e}(p))throw Error(`Invalid WebSocket implementation provided`);_=p}else typeof WebSocket<`u`?_=WebSocket:typeof global<`u`?_=global.WebSocket||global.MozWebSocket:typeof window<`u`&&(_=window.WebSocket||window.MozWebSocket);if(!_)throw Error("WebSocket implementation missing; on Node you can `import WebSocket from 'ws';` and pass `webSocketImpl: WebSocket` to `createClient`");let v=_,y=(()=>{let e=(()=>{let e={};return{on(t,n){return e[t]=n,()=>{delete e[t]}},emit(t){`id`in t&&e[t.id]?.(t)}}})(),t={connecting:f?.connecting?[f.connecting]:[],opened:f?.opened?[f.opened]:[],connected:f?.connected?[f.connected]:[],ping:f?.ping?[f.ping]:[],pong:f?.pong?[f.pong]:[],message:f?.message?[e.emit,f.message]:[e.emit],closed:f?.closed?[f.closed]:[],error:f?.error?[f.error]:[]};return{onMessage:e.on,on(e,n){let r=t[e];return r.push(n),()=>{let e=r.indexOf(n);e>-1&&r.splice(e,1)}},emit(e,...n){for(let r of[...t[e]])r(...n)}}})();function b(e){let t=[y.on(`error`,n=>{t.forEach(e=>e()),e(n)}),y.on(`closed`,n=>{t.forEach(e=>e()),e(n)})];return()=>t.forEach(e=>e())}let x,S=0,C,w=!1,T=0,E=!1;async function ee(){clearTimeout(C);let[e,r]=await(x??=new Promise((e,r)=>(async()=>{if(w){if(await u(T),!S)return x=void 0,r({code:1e3,reason:`All Subscriptions Gone`});T++}y.emit(`connecting`,w);let i=new v(typeof t==`function`?await t():t,`graphql-transport-ws`),a,l;function d(){isFinite(o)&&o>0&&(clearTimeout(l),l=setTimeout(()=>{i.readyState===v.OPEN&&(i.send(p0({type:u0.Ping})),y.emit(`ping`,!1,void 0))},o))}b(e=>{x=void 0,clearTimeout(a),clearTimeout(l),r(e),e instanceof h0&&(i.close(4499,`Terminated`),i.onerror=null,i.onclose=null)}),i.onerror=e=>y.emit(`error`,e),i.onclose=e=>y.emit(`closed`,e),i.onopen=async()=>{try{y.emit(`opened`,i);let e=typeof n==`function`?await n():n;if(i.readyState!==v.OPEN)return;i.send(p0(e?{type:u0.ConnectionInit,payload:e}:{type:u0.ConnectionInit},h)),isFinite(c)&&c>0&&(a=setTimeout(()=>{i.close(l0.ConnectionAcknowledgementTimeout,`Connection acknowledgement timeout`)},c)),d()}catch(e){y.emit(`error`,e),i.close(l0.InternalClientError,c0(e instanceof Error?e.message:String(e),`Internal client error`))}};let f=!1;i.onmessage=({data:t})=>{try{let n=f0(t,g);if(y.emit(`message`,n),n.type===`ping`||n.type===`pong`){y.emit(n.type,!0,n.payload),n.type===`pong`?d():s||(i.send(p0(n.payload?{type:u0.Pong,payload:n.payload}:{type:u0.Pong},h)),y.emit(`pong`,!1,n.payload));return}if(f)return;if(n.type!==u0.ConnectionAck)throw Error(`First message cannot be of type ${n.type}`);clearTimeout(a),f=!0,y.emit(`connected`,i,n.payload,w),w=!1,T=0;let r=new Promise((e,t)=>b(t));r.catch(()=>{}),e([i,r])}catch(e){i.onmessage=null,y.emit(`error`,e),i.close(l0.BadResponse,c0(e instanceof Error?e.message:String(e),`Bad response`))}}})()));e.readyState===v.CLOSING&&await r;let i=()=>{},l=new Promise(e=>i=e);return[e,i,new Promise((t,n)=>{let i=b(n);e.readyState!==v.OPEN&&r.catch(n),l.then(()=>{if(i(),!S){let t=()=>e.close(1e3,`Normal Closure`);isFinite(a)&&a>0?(clearTimeout(C),C=setTimeout(()=>{!S&&e.readyState===v.OPEN&&t()},a)):t()}t()})})]}function D(e){var t;if(g0(e)&&(t=e.code,![1e3,1001,1006,1005,1012,1013,1014].includes(t)&&t>=1e3&&t<=1999||[l0.InternalServerError,l0.InternalClientError,l0.BadRequest,l0.BadResponse,l0.Unauthorized,l0.SubprotocolNotAcceptable,l0.SubscriberAlreadyExists,l0.TooManyInitialisationRequests].includes(e.code)))throw e;if(E)return!1;if(g0(e)&&e.code===1e3)return S>0;if(!l||T>=l||!d(e))throw e;return w=!0}r||(async()=>{for(S++;;)try{let[,,e]=await ee();await e}catch(e){try{if(!D(e))return}catch(e){return i?.(e)}}})();function O(e,t){let n=m(e),r=!1,i=!1,a=()=>{S--,r=!0};return(async()=>{for(S++;;)try{let[o,s,c]=await ee();if(r)return c.catch(()=>{}),s();let l=y.onMessage(n,e=>{switch(e.type){case u0.Next:t.next(e.payload);return;case u0.Error:i=!0,r=!0,t.error(e.payload),a();return;case u0.Complete:r=!0,a()}});o.send(p0({id:n,type:u0.Subscribe,payload:e},h)),a=()=>{!r&&o.readyState===v.OPEN&&o.send(p0({id:n,type:u0.Complete},h)),S--,r=!0,s()},await c.finally(l);return}catch(e){if(!D(e))return}})().then(()=>{i||t.complete()}).catch(e=>{t.error(e)}),()=>{r||a()}}return{on:y.on,subscribe:O,iterate(e){let t=[],n={done:!1,error:null,resolve:()=>{}},r=O(e,{next(e){t.push(e),n.resolve()},error(e){n.done=!0,n.error=e,n.resolve()},complete(){n.done=!0,n.resolve()}}),i=async function*(){for(;;){for(t.length||await new Promise(e=>n.resolve=e);t.length;)yield t.shift();if(n.error)throw n.error;if(n.done)return}}();return i.throw=async e=>(n.done||(n.done=!0,n.error=e,n.resolve()),{done:!0,value:void 0}),i.return=async()=>(r(),{done:!0,value:void 0}),i},async dispose(){if(E=!0,clearTimeout(C),x){let[e]=await x;e.close(1e3,`Normal Closure`)}},terminate(){x&&y.emit(`closed`,new h0)}}}var h0=class extends Error{name=`TerminatedCloseEvent`;message=`4499: Terminated`;code=4499;reason=`Terminated`;wasClean=!1};function g0(e){return o0(e)&&`code`in e&&`reason`in e}var _0=mu(!0),v0=1e3,G,y0=m0({url:()=>`${location.origin.replace(/^http/,`ws`)}/graphql`,connectionParams:Em,lazyCloseTimeout:1e4,keepAlive:15e3,retryAttempts:1/0,shouldRetry:()=>!0,retryWait:e=>new Promise(t=>setTimeout(t,n0(e))),on:{connected(){_0.get()||(_0.set(!0),Tm(`ANYTHING`))},closed(e){clearTimeout(G);let{code:t}=e;t===l0.Forbidden&&mc(),t!==v0&&_0.get()&&_0.set(!1)},ping(e){e||(G=setTimeout(()=>y0.terminate(),2e4))},pong(e){e&&clearTimeout(G)}}});function b0(e,t,n){let r=!0;function i(){r&&(r=!1,o(),s())}function a(e){r&&(i(),e.code===`UNAUTHENTICATED`&&mc(),n.error(e))}let o=_0.subscribe(()=>{_0.get()||a(ic())}),s=y0.subscribe({query:e,variables:t},{next({data:e,errors:t}){t?.length?a(ic(t)):r&&e&&n.next(e)},error:e=>a(ic(Array.isArray(e)?e:void 0)),complete(){r&&(i(),n.complete())}});return i}var x0=40;function S0(e,t,n){let r=e.toString(),i=n.after===void 0?void 0:JSON.stringify(t),a=b.useEffectEvent(()=>n),[o,s]=b.useState();return b.useEffect(()=>{if(i===void 0)return;let{after:e=0,pick:t,onPruned:n}=a(),o=[],c,l=()=>{clearTimeout(c);let e=o;o=[],e.length>0&&a().onEvents(e)},u=e=>{l(),s({key:i,error:e})},d=i0({after:e,onPruned:n,open:(e,n)=>b0(r,{...JSON.parse(i),after:e},{...n,next:e=>n.next(t(e))})},{next(e){o.push(e)===1&&(c=setTimeout(l,x0))},error:u,complete:u});return()=>{d(),clearTimeout(c)}},[r,i]),o&&o.key===i?{done:!o.error,error:o.error}:{done:!1}}function C0(e,t,n){let r=e.toString(),i=t&&JSON.stringify(t),a=b.useEffectEvent(()=>n),[o,s]=b.useState();return b.useEffect(()=>{if(i===null)return;let e,t=t=>{e=a()(e,t),s({key:i,state:e})};return r0(n=>(e!==void 0&&t(),b0(r,JSON.parse(i),n)),{next:t,error:t=>s({key:i,state:e,error:t}),complete:()=>void 0})},[r,i]),o?.key===i?o:void 0}function w0(e,t){let n=C0(e,t,(e,t)=>t??e);return{data:n?.state,error:n?.error}}function T0(e,t,n){let r=C0(e,t,(e,t)=>{if(!t)return;let[r,i]=n(t),a=new Map(e);return i===void 0?a.delete(r):a.set(r,i),a});return{items:b.useMemo(()=>r?.state??new Map,[r?.state]),error:r?.error}}var E0=5e3;function ev({refetch:e},t){let n=b.useEffectEvent(()=>{document.hidden||e()});b.useEffect(()=>{if(!t)return;let e=setInterval(()=>n(),E0);return()=>clearInterval(e)},[t])}var tv=`/assets/icon-uDnePWHk.svg`,nv={shell:`_shell_2q460_1`,skip:`_skip_2q460_2`,sidebar:`_sidebar_2q460_4`,topbar:`_topbar_2q460_5`,content:`_content_2q460_6`,main:`_main_2q460_7`,offline:`_offline_2q460_9`,drawer:`_drawer_2q460_10`,bare:`_bare_2q460_11`,signIn:`_signIn_2q460_14`};function rv({problem:e}){let[t,n]=b.useState(``),[r,i]=b.useState(e),[a,o]=b.useState(!1);return ag(`Sign in`),R.jsxs(`main`,{className:nv.signIn,children:[R.jsx(`img`,{src:tv,alt:``,width:40,height:40}),R.jsx(`h1`,{children:`Sign in to Rouse`}),R.jsxs(`p`,{className:`muted`,children:[`Run `,R.jsx(`code`,{children:`rouse console`}),` in a terminal, and open the link that it prints. Or paste a token from the server's owner.`]}),r&&R.jsx(uu,{tone:`danger`,children:r}),R.jsxs(ph,{onSubmit:async function(){o(!0);try{await uc(t.trim()),location.reload()}catch(e){i(ac(e).message),o(!1)}},children:[R.jsx(lh,{label:`Token`,type:`password`,autoComplete:`off`,autoFocus:!0,required:!0,value:t,onValue:n,hint:`It stays in this browser until you sign out.`}),R.jsx(Su,{type:`submit`,variant:`primary`,pending:a,children:`Sign in`})]})]})}export{ng as $,_o as $t,Tg as A,fu as At,lg as B,gl as Bt,s_ as C,wu as Ct,r_ as D,bu as Dt,a_ as E,xu as Et,vg as F,ru as Ft,cg as G,nl as Gt,dg as H,fl as Ht,_g as I,tu as It,Th as J,fc as Jt,ug as K,el as Kt,pg as L,L as Lt,xg as M,uu as Mt,bg as N,su as Nt,i_ as O,mu as Ot,yg as P,au as Pt,Eh as Q,xo as Qt,mg as R,wl as Rt,l_ as S,Su as St,n_ as T,Cu as Tt,og as U,cl as Ut,fg as V,ml as Vt,sg as W,il as Wt,eg as X,bs as Xt,tg as Y,ac as Yt,wh as Z,bo as Zt,S1 as _,Tm as _t,w0 as a,oo as an,mh as at,m1 as b,id as bt,_0 as c,_ as cn,ch as ct,E1 as d,e as dn,dh as dt,ys as en,rg as et,t0 as f,n as fn,uh as ft,x1 as g,nh as gt,g1 as h,rh as ht,ev as i,Ca as in,gh as it,Cg as j,cu as jt,Eg as k,hu as kt,m0 as l,p as ln,ph as lt,h1 as m,r as mn,Em as mt,nv as n,va as nn,vh as nt,T0 as o,Ts as on,hh as ot,_1 as p,d as pn,ih as pt,ag as q,pc as qt,tv as r,xa as rn,bh as rt,S0 as s,y as sn,fh as st,rv as t,ge as tn,_h as tt,e0 as u,t as un,lh as ut,y1 as v,Cm as vt,t_ as w,Tu as wt,u_ as x,ad as xt,b1 as y,cd as yt,hg as z,vl as zt};