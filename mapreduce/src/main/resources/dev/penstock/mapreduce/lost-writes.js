// Finds a global variable that one of a job's functions changes for another, which has its own copy and will never see it.
// The source tells which variables the reader counts on, and running the writer tells whether they change. A cache is left
// alone: it is read in a helper that both call, or the reader fills it too.
(() => {
  // A script may give these names to its own things.
  const {Array, Function, Map, Object, RegExp, Set} = globalThis;

  /** A larger value is compared only after the first, second, fourth… call. */
  const SMALL_PARTS = 1000;

  const isObject = value => typeof value === 'object' && value !== null;
  const getterOf = name => new Function(`return ${name}`);
  const word = (name, after = '') => new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])${after}`, 'g');

  const parses = code => {
    try {
      new Function(code);
      return true;
    } catch {
      return false;
    }
  };

  /** A reserved word does not parse in place of a variable, but does in a string, a comment or a property's name. */
  const mentions = (source, name) => !parses(`(${source.replace(word(name), 'enum')})`);

  /** Whether it declares the name or sets it afresh, which strict code cannot do to `eval`. An update is neither. */
  const owns = (source, name) => {
    const update = word(name, `(?=\\s*([-+*/%]=|\\+\\+|--|=[^;\\n]*${word(name).source}))`);
    const renamed = source.replace(update, 'eval.x').replace(word(name), 'eval').replace(/(\+\+|--)eval/g, 'eval');
    const inStrictCode = code => parses(`'use strict'; (${code})`);
    return inStrictCode(source) && !inStrictCode(renamed);
  };

  const addsEntry = (source, name) => word(name, '(\\.set\\(|(\\[.*\\]|\\.\\w+)\\s*(\\?\\?|\\|\\|)?=[^=])').test(source);

  /** The value and all that it holds, without calling a getter. */
  const partsOf = value => {
    const parts = [value];
    const seen = new Set();
    for (const part of parts) {
      if (isObject(part) && !seen.has(part)) {
        seen.add(part);
        for (const key of Object.keys(part)) parts.push(key, Object.getOwnPropertyDescriptor(part, key).value);
        if (part instanceof Map || part instanceof Set) part.forEach((held, key) => parts.push(key, held));
      }
    }
    return parts;
  };

  const hasMethods = value =>
    isObject(value) &&
    (![Array, Map, Object, Set, undefined].includes(Object.getPrototypeOf(value)?.constructor) ||
      partsOf(value).some(part => typeof part === 'function'));

  /** Given the names of the script's globals, returns a function that gives the name of one that has changed, or null. */
  return (globals, writer, reader) => {
    const values = new Map(Array.from(globals).filter(name => /^[\w$]+$/.test(name) && parses(`var ${name}`))
        .map(name => [name, getterOf(name)()]));

    /** The sources of a function and of the global functions that it leads to. */
    const reachedFrom = start => {
      const names = new Set([start]);
      const sources = [];
      for (const name of names) {
        const value = values.get(name);
        const source = typeof value === 'function' ? `${value}`.replaceAll('globalThis.', '') : '';
        if (parses(`(${source})`)) {
          sources.push(source);
          for (const other of new Set(source.match(/[\w$]+/g))) {
            if (typeof values.get(other) === 'function' && mentions(source, other)) names.add(other);
          }
        }
      }
      return sources;
    };

    const shared = reachedFrom(writer);
    const own = reachedFrom(reader).filter(source => !shared.includes(source));
    const watched = [];
    for (const [name, value] of values) {
      const users = typeof value === 'function' ? [] : own.filter(source => source.includes(name) && mentions(source, name));
      if (users.some(source => !owns(source, name))) {
        const initial = partsOf(value);
        const mayBeFilled = hasMethods(value) || users.some(source => addsEntry(source, name));
        // A total starts at zero, and a cache empty.
        if (!mayBeFilled || initial.includes(0)) watched.push({name, initial, get: getterOf(name)});
      }
    }

    let calls = 0;
    const hasChanged = ({initial, get}) => {
      if (initial.length > SMALL_PARTS && (calls & (calls - 1)) !== 0) return false;
      const parts = partsOf(get());
      return parts.length !== initial.length || parts.some((part, i) => !Object.is(part, initial[i]));
    };
    return () => {
      calls++;
      return watched.find(hasChanged)?.name ?? null;
    };
  };
})()
