// A promise that is rejected, and that nothing ever handles, fails the script.

const unhandled = new Map();
const handled = new WeakSet();
const NOT_QUITE_PROMISE = { [Symbol.species]: Promise }; // `await` bypasses the `then` of a plain promise.
const { then } = Promise.prototype;

function watch(promise) {
  if (promise.constructor !== Promise) return promise;
  Object.defineProperty(promise, "constructor", { value: NOT_QUITE_PROMISE });
  then.call(promise, undefined, (error) => handled.has(promise) || unhandled.set(promise, error));
  return promise;
}

const rejection = (error) => watch(Promise.reject(error));

function watchPromises() {
  Object.defineProperty(globalThis, "__watch", { value: watch }); // For async_functions.py.
  Promise.prototype.then = function (onValue, onError) {
    handled.add(this);
    unhandled.delete(this);
    return watch(then.call(this, onValue, onError));
  };
  // `Promise.all` and its kin construct their result through this too.
  globalThis.Promise = new Proxy(Promise, { construct: (...values) => watch(Reflect.construct(...values)) });
}
