import java.util.concurrent.CountDownLatch;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.apache.curator.retry.RetryForever;

/** Contends for Apache Curator's LeaderLatch. Arguments: NAME ZOOKEEPERS SESSION_MILLIS [--careless]. */
public final class LatchContender {
    public static void main(String[] args) throws Exception {
        int session = Integer.parseInt(args[2]);
        CuratorFramework client = CuratorFrameworkFactory.newClient(args[1], session, session, new RetryForever(100));
        client.start();
        client.blockUntilConnected();
        LeaderLatch latch = new LeaderLatch(client, "/leader", args[0]);
        System.out.println("contending");
        if (args.length > 3 && args[3].equals("--careless")) {
            // The mistake: await() returns once, and nothing here learns that the connection has since been lost.
            latch.start();
            latch.await();
            System.out.println("took the lead");
        } else {
            latch.addListener(new LeaderLatchListener() {
                @Override
                public void isLeader() {
                    System.out.println("took the lead");
                }

                @Override
                public void notLeader() {
                    System.out.println("gave up the lead");
                }
            });
            latch.start();
        }
        new CountDownLatch(1).await();
    }
}
