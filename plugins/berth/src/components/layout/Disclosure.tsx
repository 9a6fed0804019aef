import styles from './Disclosure.module.css';

/** A list that opens on request. An empty one is left out. */
export function Disclosure(props: { title: string; lines: string[] }) {
  if (props.lines.length === 0) {
    return null;
  }
  return (
    <details className={styles.disclosure}>
      <summary>{props.title}</summary>
      <ul>
        {props.lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
