import { App, Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { Queue } from './imports/sqs.services.k8s.aws';

interface WorkQueuesProps {
  readonly team: string;
  /** Seconds for which a received message stays hidden, by queue name. */
  readonly timeouts: Record<string, number>;
}

class WorkQueues extends Chart {
  constructor(scope: Construct, id: string, props: WorkQueuesProps) {
    super(scope, id);
    for (const [name, seconds] of Object.entries(props.timeouts)) {
      new Queue(this, name, {
        metadata: { name },
        spec: { queueName: name, visibilityTimeout: seconds, tags: { team: props.team } },
      });
    }
  }
}

const app: App = new App();
new WorkQueues(app, 'queues', { team: 'checkout', timeouts: { orders: 60, refunds: 300 } });
app.synth();
